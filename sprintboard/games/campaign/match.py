"""One campaign, a step at a time."""

from collections.abc import Callable
from functools import cached_property

from sprintboard.games.campaign.commands import CLOCK_VERBS, COMMANDS, HELP, NOTES_KEPT, CampaignAction
from sprintboard.games.campaign.engine.earnings import earned_by
from sprintboard.games.campaign.engine.hindsight import autopilot
from sprintboard.games.campaign.engine.project import Decision, DecisionKind
from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import INQUIRY
from sprintboard.games.campaign.grading.grader import DELIVERY, grade, total_reward
from sprintboard.games.campaign.grading.retrospective import CampaignDebrief, retrospective
from sprintboard.games.campaign.play.inquiries import opinion, spike_finding
from sprintboard.games.campaign.play.news import Reporter
from sprintboard.games.campaign.play.phrases import in_days, money
from sprintboard.games.campaign.play.reading import Order, Reader
from sprintboard.games.campaign.play.sprints import features_in_sprint
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.campaign.play.text import Narrator
from sprintboard.games.campaign.play.view_builder import ViewBuilder
from sprintboard.games.campaign.players.hints import hint
from sprintboard.games.campaign.scenario import CampaignScenario
from sprintboard.games.campaign.views import Answer, BoardView, CampaignObservation, Event
from sprintboard.games.core.match import Match, Outcome
from sprintboard.games.core.types import Grade, Mode

_MAX_OUTPUT = 60_000
_DECISIONS: dict[str, tuple[DecisionKind, str]] = {
    "RANK": ("rank", "Ranked {} first."),
    "ADD_TO_SPRINT": ("add", "Put {} in the sprint."),
    "REMOVE_FROM_SPRINT": ("remove", "Sent {} to the bottom."),
    "ASSIGN": ("assign", "Assigned {} to {}."),
    "UNASSIGN": ("unassign", "Unassigned {}."),
}


def step_limit(scenario: CampaignScenario) -> int:
    return 30 + 25 * scenario.sprints


class CampaignMatch(Match[CampaignScenario, CampaignAction]):
    def __init__(self, scenario: CampaignScenario, mode: Mode) -> None:
        super().__init__(scenario, mode, step_limit(scenario))
        self.state = CampaignState(scenario)
        self._reader, self._reporter = Reader(self.state), Reporter(self.state)
        self._views = ViewBuilder(self.state)
        self._feed: list[Event] = []
        self._narrator: Narrator | None = None
        self._introduced_sprint = 0
        self._asked_for: tuple[str, ...] = ()
        """The features that were to be forecast when this step began."""
        self._held_sprint = 0
        self._paid = 0.0

    @property
    def narrator(self) -> Narrator:
        if self._narrator is None:
            self._narrator = Narrator(self._views.board(self._feed))
        return self._narrator

    @property
    def board(self) -> BoardView:
        return self.narrator.board

    def apply(self, action: CampaignAction) -> Outcome:
        orders = self._reader.read(action.command)
        self._asked_for = self.board.to_forecast
        printed, message, length = [], "", 0
        for order in orders:
            if COMMANDS[order.verb].kind == "plan":
                self._narrator = None
                message, output = self._carry_out(order)
            elif length < _MAX_OUTPUT:
                output = self._look(order)
                length += len(output)
                output += "\nThat is all that one step can show." * (length >= _MAX_OUTPUT)
            else:
                continue
            printed.append(output)
        shows_sprint = orders[-1].verb not in (*CLOCK_VERBS, "VIEW_SPRINT")
        if shows_sprint and any(order.verb in _DECISIONS for order in orders):
            printed.append(self.narrator.sprint())
        return Outcome(
            message=message or f"Looked: {orders[-1].verb}",
            output="\n".join(filter(None, printed)),
            reward=self._pay(),
            ended=self.state.is_over,
            undoable=bool(message),
        )

    def _look(self, order: Order) -> str:
        narrator = self.narrator
        if order.verb in ("VIEW_FEATURE", "VIEW_STORY"):
            return narrator.in_full(order.keys)
        if order.verb == "SEARCH_BACKLOG":
            return narrator.search(order.text)
        pages: dict[str, Callable[[], str]] = {
            "VIEW_TEAM": narrator.team,
            "VIEW_STAKEHOLDERS": narrator.stakeholders,
            "VIEW_SPRINT": narrator.sprint_in_full,
            "VIEW_BACKLOG": narrator.backlog,
            "HELP": lambda: HELP,
        }
        return pages[order.verb]()

    def _carry_out(self, order: Order) -> tuple[str, str]:
        """Gives a short account of it, and what a text player is shown."""
        match order.verb:
            case "ADVANCE" | "AUTOPILOT":
                return self._run_clock(order)
            case "ASK" | "SPIKE":
                answer = self._ask(order) if order.verb == "ASK" else self._spike(order)
                return answer, answer
            case "FORECAST":
                self.state.sprint.forecasts[order.feature] = order.number
                return f"Forecast {self.scenario.features[order.feature].key} at {order.number:.0%}.", ""
            case "NOTE":
                self.state.notes = [*self.state.notes, order.text][-NOTES_KEPT:]
                return "Noted.", ""
        return self._decide(order)

    def _decide(self, order: Order) -> tuple[str, str]:
        kind, account = _DECISIONS[order.verb]
        keys, done_on = " ".join(order.keys), self.state.project.simulation.done_on
        if all(done_on[story] != NOT_DONE for story in order.stories):
            return (f"{keys}: already done.",) * 2
        developer = self.scenario.team[order.person]
        self.state.project.decide(Decision(kind, order.stories, order.person if kind == "assign" else None))
        stories = [self.scenario.stories[story] for story in order.stories if kind == "assign"]
        strange = " ".join(story.key for story in stories if story.skill not in developer.pace)
        caution = (
            f"{strange}: outside {developer.name}'s skills, so twice the normal time." if strange else ""
        )
        return f"{account.format(keys, developer.name)} {caution}".strip(), caution

    def _ask(self, order: Order) -> str:
        feature, person = self.scenario.features[order.feature], self.scenario.stakeholders[order.person]
        answer = Answer(name=person.name, value=opinion(self.scenario, person, feature))
        text = f"{person.name} puts {feature.key} at {money(answer.value)} a day."
        earlier = self.state.answers.get(order.feature, ())
        if answer not in earlier:
            self.state.answers[order.feature] = (*earlier, answer)
            self._charge(text, feature.key)
        return text

    def _spike(self, order: Order) -> str:
        story = self.scenario.stories[order.stories[0]]
        finding = spike_finding(self.scenario, story)
        text = (
            f"{story.key} is about {in_days(finding)} in all (est {story.estimate:g}), before pace and debt."
        )
        if order.stories[0] not in self.state.spikes:
            self.state.spikes[order.stories[0]] = finding
            self._charge(text, story.key)
        return text

    def _charge(self, text: str, key: str) -> None:
        self.state.project.simulation.take_time(INQUIRY)
        self._feed.append(Event(day=self.state.day, kind="answer", text=text, key=key))

    def _run_clock(self, order: Order) -> tuple[str, str]:
        state, events = self.state, list[Event]()
        if order.verb == "AUTOPILOT":
            while not state.is_over:
                state.work_a_day()
                self._feed += self._reporter.news()
            return ("The autopilot played out the rest.",) * 2
        if unasked := self._unasked_forecasts():
            self._held_sprint = state.sprint.number
            return (f"The clock has not run, so that you can forecast {unasked}, new to the sprint.",) * 2
        ungraded = "" if state.sprint.has_begun else self._ungraded_forecasts()
        last_day = min(state.day + int(order.number) - 1, state.sprint.last_day)
        while state.day <= last_day and not any(event.needs_decision for event in events):
            state.work_a_day()
            events += self._reporter.news()
        self._feed += events
        message = "The campaign is over." if state.is_over else f"Advanced to day {state.day}."
        return message, "\n".join(filter(None, [ungraded, self.narrator.news(events)]))

    def _unasked_forecasts(self) -> str:
        """What this step's own planning brought into the sprint, unseen by a player who gives forecasts."""
        sprint = self.state.sprint
        if sprint.has_begun or not sprint.forecasts or self._held_sprint == sprint.number:
            return ""
        left_out = (each for each in features_in_sprint(self.state.project) if each not in sprint.forecasts)
        keys = (self.scenario.features[each].key for each in left_out)
        return " ".join(key for key in keys if key not in self._asked_for)

    def _ungraded_forecasts(self) -> str:
        named = features_in_sprint(self.state.project)
        keys = [self.scenario.features[each].key for each in self.state.sprint.forecasts if each not in named]
        return f"Not graded, for want of a story in the sprint: {' '.join(keys)}." if keys else ""

    @cached_property
    def _autopilot(self) -> Simulation:
        return autopilot(self.state.world)

    def _pay(self) -> float:
        """The lead over the autopilot that was gained since the last step, on the score's scale."""
        if self.mode == "exam" or not self.state.earnings:
            return 0.0
        scale = self.scenario.scale
        lead = self.state.earnings[-1] - earned_by(self._autopilot, self.state.day - 1)
        before, self._paid = self._paid, DELIVERY * lead / (scale.value - scale.autopilot)
        return self._paid - before

    def closing_reward(self, grade: Grade) -> float:
        return total_reward(grade) - self._paid

    def observe(self, outcome: Outcome | None) -> CampaignObservation:
        narrator, outcome = self.narrator, outcome or Outcome()
        starts_afresh = self._introduced_sprint < self.state.sprint.number and not self.state.is_over
        self._introduced_sprint = self.state.sprint.number
        lines = [
            f"Error: {outcome.error}" if outcome.error else outcome.output,
            narrator.sprint_start() if starts_afresh else "",
            narrator.status(),
            narrator.forecast_reminder(),
            *self.countdown(),
        ]
        return CampaignObservation(
            text="\n".join(filter(None, lines)),
            error=outcome.error,
            step_number=self.step_number,
            max_steps=self.max_steps,
            board=narrator.board,
            starts_afresh=starts_afresh,
        )

    def grade(self) -> Grade:
        return grade(self.state.played_out())

    def debrief(self) -> CampaignDebrief:
        return retrospective(self.state.played_out())

    def fixed_parts(self) -> list[object]:
        return [self.state.world]

    def hint(self) -> str:
        return hint(self.board)
