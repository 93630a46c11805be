"""Checks that honest play of an inbox is not punished. `grooming.fairness` runs them beside the backlogs'."""

from random import Random

from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.grooming.actions import action, actions_for
from sprintboard.games.grooming.inbox.instructions import RESULTS_PER_SEARCH
from sprintboard.games.grooming.inbox.tracker import Tracker
from sprintboard.games.grooming.scenario import GroomingScenario


def equal_answers_all_earn(game: AnyGame, scenario: GroomingScenario, rng: Random) -> bool:
    """Right answers score 1 after a needless search and a change of mind, naming the latest report."""
    env, tracker = Environment(game, scenario, mode="exam"), Tracker.of(scenario)
    env.reset()
    for issue in (tracker[number] for number in scenario.inbox):
        answer = issue.right_answer
        if answer.duplicate_of:
            earlier = tracker.issues[: tracker.positions[issue.id]]
            reports = [other.id for other in earlier if other.first_report == issue.first_report]
            answer = answer._replace(duplicate_of=reports[-1])
        env.step(action("search", query=issue.title))
        env.step(action("triage_item", item_id=f"#{issue.id}", decision=rng.choice(("keep", "close"))))
        env.step(actions_for(issue.id, answer)[0])
    return env.grade().score == 1


def originals_can_be_found(game: AnyGame, scenario: GroomingScenario, rng: Random) -> bool:
    """Each is outside the inbox, and a search in its own words brings it up while its duplicate waits."""
    tracker = Tracker.of(scenario)
    for number in scenario.inbox:
        if original := tracker[number].right_answer.duplicate_of:
            found = tracker.search(tracker[original].title, before=number, count=RESULTS_PER_SEARCH)
            if original in scenario.inbox or original not in [issue.id for issue, _ in found]:
                return False
    return True
