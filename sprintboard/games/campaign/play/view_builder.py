"""Builds the player's view from the hidden state. Every fact that reaches a player passes through here."""

from collections.abc import Sequence

from sprintboard.games.campaign.engine.earnings import live_on
from sprintboard.games.campaign.engine.simulation import NOT_DONE
from sprintboard.games.campaign.engine.world import DAY, NORMAL
from sprintboard.games.campaign.play.sprints import features_in_sprint
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.campaign.scenario import Deadline, Supplier
from sprintboard.games.campaign.views import (
    BoardView,
    DeadlineResult,
    DeadlineView,
    DeveloperView,
    Event,
    FeatureView,
    ModuleView,
    StakeholderView,
    StoryState,
    StoryView,
    SupplierView,
)

FEED_LENGTH = 40


class ViewBuilder:
    """Most cards are the same from one step to the next, so each is kept until what it shows changes."""

    def __init__(self, state: CampaignState) -> None:
        self.state, self.scenario, self.world = state, state.scenario, state.world
        self.simulation = state.project.simulation
        self._stories: dict[int, tuple[object, StoryView]] = {}
        self._features: dict[int, tuple[object, FeatureView]] = {}
        self._feature_of = {
            story: index for index, prize in enumerate(self.world.prizes) for story in prize.stories
        }
        self._incident_of = {self.world.work[each].prevented_by: each for each in self.world.incidents}
        self._stakeholders = tuple(
            StakeholderView(name=each.name, role=each.role, record=each.record)
            for each in self.scenario.stakeholders
        )

    def board(self, feed: Sequence[Event]) -> BoardView:
        state, scenario, sprint = self.state, self.scenario, self.state.sprint
        stories = self._stories_in_order()
        in_order = dict.fromkeys(self._feature_of[story] for story in stories if story in self._feature_of)
        features = tuple(map(self.feature, in_order))
        named = sprint.named if sprint.has_begun else features_in_sprint(state.project)
        return BoardView(
            title=scenario.title,
            briefing=scenario.briefing,
            day=state.day,
            days=scenario.days,
            tail_days=scenario.tail_days,
            earned=state.earnings[-1] if state.earnings else 0,
            daily_income=sum(feature.value or 0 for feature in features),
            stories=tuple(stories.values()),
            features=features,
            team=tuple(map(self._developer, range(len(scenario.team)))),
            stakeholders=self._stakeholders,
            modules=tuple(
                ModuleView(name=module.name, debt=debt / NORMAL)
                for module, debt in zip(scenario.modules, self.simulation.debts, strict=True)
            ),
            to_forecast=tuple(scenario.features[index].key for index in in_order if index in named),
            forecasts={scenario.features[index].key: chance for index, chance in sprint.forecasts.items()},
            notes=tuple(state.notes),
            feed=tuple(feed[-FEED_LENGTH:]),
            earnings=tuple(state.earnings),
            burndown=tuple(sprint.burndown),
        )

    def _stories_in_order(self) -> dict[int, StoryView]:
        project, simulation = self.state.project, self.simulation
        holders = {story: who for who in range(len(self.scenario.team)) for story in simulation.in_hand(who)}
        in_sprint = set() if self.state.is_over else set(project.sprint())
        views = {}
        for story in (*(story for story in simulation.opened if story in holders), *project.order):
            state: StoryState = "doing" if story in holders else "sprint" if story in in_sprint else "backlog"
            views[story] = self._story(story, state, holders.get(story, project.owners.get(story)))
        for story, person in simulation.finished_by.items():
            views[story] = self._story(story, "done", person)
        return views

    def _story(self, index: int, state: StoryState, person: int | None) -> StoryView:
        simulation, story, work = self.simulation, self.scenario.stories[index], self.world.work[index]
        kept = self._stories.get(index)
        if kept and kept[1].state == "done":
            return kept[1]
        waits_for = [need for need in work.needs if simulation.done_on[need] == NOT_DONE]
        spent = simulation.time_spent(index)
        left = simulation.time_left(index) if state != "done" and spent >= work.estimate else None
        supplier, spike = story.supplier and self._supplier(story.supplier), self.state.spikes.get(index)
        is_too_late = self._incident_of.get(index) in simulation.opened
        shown = (state, person, waits_for, spent, left, supplier, spike, is_too_late)
        if kept and kept[0] == shown:
            return kept[1]
        view = StoryView(
            key=story.key,
            title=story.title + " (too late: it has failed)" * is_too_late,
            description=story.description,
            kind=story.kind,
            feature=story.feature,
            skill=story.skill,
            module=story.module,
            estimate=story.estimate,
            depends_on=story.depends_on,
            daily_cost=story.daily_cost,
            arrived_on=work.arrives_on,
            state=state,
            owner=None if person is None else self.scenario.team[person].name,
            waits_for=tuple(self.scenario.stories[need].key for need in waits_for),
            supplier=supplier,
            # Rounded down while under way, so that it never looks as if the estimate is used up too soon.
            spent=round(spent / DAY, 1) if state == "done" else spent * 10 // DAY / 10,
            left=None if left is None else max(0.1, round(left / DAY, 1)),
            spike=spike,
            done_on=simulation.done_on[index] if state == "done" else None,
        )
        self._stories[index] = (shown, view)
        return view

    def _supplier(self, supplier: Supplier) -> SupplierView:
        has_slipped = supplier.promised_on <= self.state.day and supplier.delivers_on > supplier.promised_on
        return SupplierView(
            name=supplier.name,
            expected_on=supplier.delivers_on if has_slipped else supplier.promised_on,
            has_slipped=has_slipped,
            has_delivered=supplier.delivers_on <= self.state.day,
        )

    def feature(self, index: int) -> FeatureView:
        feature, prize = self.scenario.features[index], self.world.prizes[index]
        live, answers = live_on(self.simulation, prize), self.state.answers.get(index, ())
        deadline = feature.deadline
        result = deadline and self._result(deadline, live)
        kept, shown = self._features.get(index), (live, len(answers), result)
        if kept and kept[0] == shown:
            return kept[1]
        view = FeatureView(
            key=feature.key,
            title=feature.title,
            pitch=feature.pitch,
            sponsor=feature.sponsor,
            claim=feature.claim,
            thread=feature.thread,
            stories=tuple(self.scenario.stories[story].key for story in prize.stories),
            arrived_on=feature.arrives_on,
            deadline=deadline
            and DeadlineView(kind=deadline.kind, day=deadline.day, amount=deadline.amount, result=result),
            answers=answers,
            live_on=None if live == NOT_DONE else live,
            value=None if live == NOT_DONE else feature.value,
        )
        self._features[index] = (shown, view)
        return view

    def _result(self, deadline: Deadline, live: int) -> DeadlineResult | None:
        if live > deadline.day >= self.state.day:
            return None
        return "void" if deadline.void else "met" if live <= deadline.day else "missed"

    def _developer(self, index: int) -> DeveloperView:
        developer, day, story = self.scenario.team[index], self.state.day, self.simulation.current[index]
        return DeveloperView(
            name=developer.name,
            skills=tuple(sorted(developer.pace)),
            record=developer.record,
            absences=tuple(
                absence
                for absence in developer.absences
                if absence.announced_on <= day <= (absence.last_day or day)
            ),
            is_present=self.world.people[index].is_present(day),
            working_on=None if story is None else self.scenario.stories[story].key,
        )
