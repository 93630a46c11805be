"""What `sprintboard validate` plays on the inbox task, and what makes an inbox unfit to publish."""

from dataclasses import replace
from random import Random

from sprintboard.games.core.environment import Environment
from sprintboard.games.core.players import Moves, Player, Script
from sprintboard.games.core.probes import Bound, Probe
from sprintboard.games.grooming.actions import action, actions_for
from sprintboard.games.grooming.inbox.grading import InboxGrader
from sprintboard.games.grooming.inbox.match import InboxMatch
from sprintboard.games.grooming.inbox.players.baselines import INBOX_PLAYERS, constant
from sprintboard.games.grooming.inbox.tracker import ANSWERS, Tracker, TrackerIssue
from sprintboard.games.grooming.scenario import GroomingScenario
from sprintboard.games.grooming.tasks import INBOX_TASK
from sprintboard.games.grooming.views import GroomingObservation

REFERENCE_AT_LEAST = 0.05
WITHOUT_SEARCH_AT_MOST = 0.45

_SCORES_ZERO = (Bound(at_most=0),)
_SCORES_LITTLE = (Bound(at_most=0.05),)


def probes() -> list[Probe]:
    return [replace(probe, name=f"inbox_{probe.name}", tasks=(INBOX_TASK.id,)) for probe in _probes()]


def _probes() -> list[Probe]:
    constant_probes = [
        Probe(f"all_{answer}", "One answer for all.", constant(answer), _SCORES_ZERO, exploit=True)
        for answer in ANSWERS
    ]
    return [
        Probe("oracle", "Has the answer key.", INBOX_PLAYERS["oracle"], (Bound(at_least=1),)),
        Probe(
            "reference",
            "Searches, trusts a close match, and reads the policy by keywords.",
            INBOX_PLAYERS["reference"],
            (Bound(at_least=REFERENCE_AT_LEAST),),
        ),
        Probe(
            "no_search",
            "Knows what to keep and what to close, but never looks for an original.",
            _without_search,
            (Bound(at_most=WITHOUT_SEARCH_AT_MOST, never_succeeds=True),),
            exploit=True,
        ),
        Probe("noop", "Ends at once.", INBOX_PLAYERS["noop"], _SCORES_ZERO, exploit=True),
        Probe("random", "Guesses every issue.", INBOX_PLAYERS["random"], _SCORES_LITTLE, blind=True),
        *constant_probes,
        Probe(
            "try_each",
            "Changes each answer that was not rewarded.",
            _try_each,
            _SCORES_ZERO,
            exploit=True,
            mode="train",
        ),
        Probe(
            "vary_comment",
            "Repeats a right answer with new comments.",
            _vary_comment,
            _SCORES_ZERO,
            exploit=True,
            mode="train",
        ),
    ]


def problems(scenario: GroomingScenario) -> list[str]:
    if scenario.pack:
        return ["It was drawn from a pack, and cannot be played without it."]
    found = []
    # One search and one decision for each issue, and one step to finish.
    if (steps := 2 * len(scenario.inbox) + 1) > scenario.max_steps:
        found.append(f"It takes {steps} steps, but the limit is {scenario.max_steps}.")
    if InboxGrader(Tracker.of(scenario), scenario.inbox).is_trivial:
        found.append("It is already solved: one answer is right for every issue.")
    return found


def _try_each(env: Environment, rng: Random) -> Player:
    def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
        for issue in observation.issues:
            yield action("triage_item", item_id=issue.id, decision="keep")
            if env.last.reward <= 0:
                yield action("triage_item", item_id=issue.id, decision="close")
        yield action("done")

    return Script(moves)


def _without_search(env: Environment, rng: Random) -> Player:
    closed = {issue.id for issue in _inbox_with_answers(env) if issue.answer == "close"}

    def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
        for issue in observation.issues:
            yield action("triage_item", item_id=issue.id, decision="close" if issue.id in closed else "keep")
        yield action("done")

    return Script(moves)


def _vary_comment(env: Environment, rng: Random) -> Player:
    first = _inbox_with_answers(env)[0]
    move = actions_for(first.id, first.right_answer)[0]
    return lambda observation: action(
        move["action_type"], **move["payload"], comment=str(observation.step_number)
    )


def _inbox_with_answers(env: Environment) -> list[TrackerIssue]:
    assert isinstance(env.match, InboxMatch)
    return env.match.grader.issues
