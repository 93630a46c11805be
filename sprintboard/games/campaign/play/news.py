"""Tells what a day's work and the next morning brought, and whether that calls for a decision."""

from collections.abc import Iterator

from sprintboard.games.campaign.engine.earnings import live_on
from sprintboard.games.campaign.engine.world import DAY, NORMAL
from sprintboard.games.campaign.play.phrases import absence_text, in_days, money
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.campaign.scenario import Feature
from sprintboard.games.campaign.views import Event, EventKind

_WORTH_STOPPING_FOR = 3
"""An absence, an overrun or an incident of this many days stops the clock."""


class Reporter:
    def __init__(self, state: CampaignState) -> None:
        self.state, self.scenario, self.world = state, state.scenario, state.world
        self.simulation = state.project.simulation
        self._overruns: set[int] = set()
        self._idle: set[int] = set()

    def news(self) -> list[Event]:
        """Call it once after each day."""
        evening = [*self._finished_work(), *self._feature_results(), *self._sprint_review()]
        if self.state.is_over:
            return evening
        morning = (self._new_overruns, self._arrivals, self._suppliers, self._people, self._held_up)
        return [*evening, *(event for source in morning for event in source())]

    def _evening(self, kind: EventKind, text: str, key: str | None = None) -> Event:
        return Event(day=self.state.day - 1, kind=kind, text=text, key=key)

    def _morning(self, kind: EventKind, text: str, key: str | None = None, *, stop: bool = True) -> Event:
        return Event(day=self.state.day, kind=kind, text=text, key=key, needs_decision=stop)

    def _finished_work(self) -> Iterator[Event]:
        for index, person in self.simulation.finished_by.items():
            if self.simulation.done_on[index] == self.state.day - 1:
                story, name = self.scenario.stories[index], self.scenario.team[person].name
                took = in_days(self.simulation.time_booked[index] / DAY)
                if story.kind == "incident":
                    text = f"{name} fixed {story.key}."
                else:
                    text = f"{name} finished {story.key} in {took} ({', '.join(self._causes(index))})."
                if story.kind == "cleanup":
                    text += f" The debt in {story.module} is gone."
                yield self._evening("done", text, story.key)

    def _causes(self, index: int) -> Iterator[str]:
        """What a player needs to tell the person's pace from the story's troubles."""
        story = self.scenario.stories[index]
        yield f"{story.skill}, est {story.estimate:g}"
        if debt := self.simulation.debt_met.get(index):
            yield f"debt x{debt / NORMAL:g}"
        if times := self.simulation.times_put_down.get(index):
            yield f"put down {'once' if times == 1 else f'{times} times'}"

    def _feature_results(self) -> Iterator[Event]:
        day = self.state.day - 1
        for feature, prize in zip(self.scenario.features, self.world.prizes, strict=True):
            live = live_on(self.simulation, prize)
            if live == day:
                claim = f"{feature.sponsor} claimed {money(feature.claim)}"
                text = (
                    f"{feature.key} {feature.title} is live and earns {money(feature.value)} a day ({claim})."
                )
                yield self._evening("live", text, feature.key)
            if feature.deadline and min(live, feature.deadline.day) == day:
                yield self._evening("deadline", _deadline_result(feature, is_met=live == day), feature.key)

    def _sprint_review(self) -> Iterator[Event]:
        for sprint in self.state.sprints[-2:]:
            if sprint.last_day == self.state.day - 1:
                planned, added = len(sprint.planned), len(sprint.added)
                finished = sprint.finished(self.state.project)
                text = (
                    f"Sprint {sprint.number} is over: {planned} planned, {added} added, {finished} finished."
                )
                yield self._evening("sprint", text)

    def _new_overruns(self) -> Iterator[Event]:
        simulation = self.simulation
        for person, index in enumerate(simulation.current):
            if index is None or index in self._overruns or self.world.work[index].kind == "incident":
                continue
            if simulation.time_spent(index) >= self.world.work[index].estimate:
                self._overruns.add(index)
                if (left := simulation.time_left(index) / DAY) >= _WORTH_STOPPING_FOR:
                    key, name = self.scenario.stories[index].key, self.scenario.team[person].name
                    text = f"{key} has used up its estimate, and {name} needs {in_days(left)} more."
                    yield self._morning("overrun", text, key)

    def _arrivals(self) -> Iterator[Event]:
        day = self.state.day
        for feature in self.scenario.features:
            if feature.arrives_on == day:
                where = "urgently, so it is at the top" if feature.urgent else "at the bottom of the order"
                text = f"{feature.sponsor} asks for {feature.key} {feature.title}, {where}."
                yield self._morning("request", text, feature.key)
        for index, story in enumerate(self.scenario.stories):
            if story.arrives_on != day:
                continue
            if story.kind != "incident":
                text = f"{story.key} {story.title} is new, at the bottom of the order."
                yield self._morning("warning" if story.kind == "precaution" else "request", text, story.key)
            elif (person := self.simulation.holder(index)) is not None:
                name, cost = self.scenario.team[person].name, money(story.daily_cost)
                text = f"Incident {story.key}: {story.title} ({story.skill}, {cost} a day). {name} is on it."
                text = f"{text} {story.description}".rstrip()
                yield self._morning("incident", text, story.key, stop=story.estimate >= _WORTH_STOPPING_FOR)

    def _suppliers(self) -> Iterator[Event]:
        for index in self.state.project.order:
            story = self.scenario.stories[index]
            if supplier := story.supplier:
                if supplier.delivers_on == self.state.day:
                    yield self._morning(
                        "supplier", f"{supplier.name} has delivered for {story.key}.", story.key, stop=False
                    )
                elif supplier.promised_on == self.state.day:
                    text = (
                        f"{supplier.name} is late: {story.key} cannot start until day {supplier.delivers_on}."
                    )
                    yield self._morning("supplier", text, story.key)

    def _people(self) -> Iterator[Event]:
        day, simulation, queues = self.state.day, self.simulation, self.state.project.queues()
        for person, developer in enumerate(self.scenario.team):
            for absence in developer.absences:
                if absence.first_day == day and absence.last_day is None:
                    yield self._morning("people", f"{developer.name} has left. Their stories are unassigned.")
                elif absence.announced_on == day:
                    is_long = (
                        absence.last_day is None
                        or absence.last_day - absence.first_day + 1 >= _WORTH_STOPPING_FOR
                    )
                    yield self._morning(
                        "people", f"{developer.name} is {absence_text(absence)}.", stop=is_long
                    )
            if simulation.in_hand(person) or not all(simulation.obstacles[story] for story in queues[person]):
                self._idle.discard(person)
            elif person not in self._idle and self.world.people[person].is_present(day):
                self._idle.add(person)
                yield self._morning("people", f"{developer.name} has nothing that they can start.")

    def _held_up(self) -> Iterator[Event]:
        """Assigned stories that have just become ready, while their owners are on something lower."""
        project, simulation, day = self.state.project, self.simulation, self.state.day
        for story, person in project.owners.items():
            work, current = self.world.work[story], simulation.current[person]
            ready_on = max([work.ready_on, *(simulation.done_on[need] + 1 for need in work.needs)])
            if ready_on != day or simulation.obstacles[story] or current not in project.order:
                continue
            if project.order.index(story) < project.order.index(current):
                key, other = self.scenario.stories[story].key, self.scenario.stories[current].key
                name = self.scenario.team[person].name
                text = f"{key} is ready, but {name} will finish {other} first, unless you unassign it."
                yield self._morning("people", text, key)


def _deadline_result(feature: Feature, *, is_met: bool) -> str:
    deadline = feature.deadline
    assert deadline
    amount = money(deadline.amount)
    if deadline.void:
        return f"The {deadline.kind} on {feature.key} came to nothing: no money moved."
    if deadline.kind == "contract":
        return f"The contract for {feature.key} {'paid' if is_met else 'lapsed, and with it'} {amount}."
    outcome = "met its date, and avoided" if is_met else "missed its date, and drew"
    return f"{feature.key} {outcome} a fine of {amount}."
