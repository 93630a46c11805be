"""The four scripted agents, as they play an inbox."""

from random import Random

from sprintboard.domain.triage import TriageDecision
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.players import Moves, Player, PlayerFactory, Script
from sprintboard.games.grooming.actions import action, actions_for
from sprintboard.games.grooming.inbox.match import InboxMatch
from sprintboard.games.grooming.inbox.players import reference
from sprintboard.games.grooming.inbox.tracker import ANSWERS, Answer
from sprintboard.games.grooming.views import GroomingObservation


def oracle(env: Environment, rng: Random) -> Player:
    """It searches until it has seen the original, as honest players must, so that its episodes can teach."""
    assert isinstance(env.match, InboxMatch)
    tracker = env.match.tracker

    def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
        for issue in observation.issues:
            answer = tracker[issue.id].right_answer
            queries = [issue.title]
            if answer.duplicate_of:
                queries += [reference.query_for(issue), tracker[answer.duplicate_of].title]
            for query in queries:
                observation = yield action("search", query=query)
                assert observation.tracker is not None
                found = [earlier.id for earlier in observation.tracker.results]
                if seen := [
                    number for number in found if tracker[number].first_report == answer.duplicate_of
                ]:
                    answer = answer._replace(duplicate_of=seen[0])
                    break
            yield actions_for(issue.id, answer)[0]
        yield action("done")

    return Script(moves)


def guess(env: Environment, rng: Random) -> Player:
    """A guessed original is any lower number. If no issue has that, the move is refused."""

    def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
        for issue in observation.issues:
            answer = rng.choice(ANSWERS)
            original = rng.randint(1, issue.id) if answer == "duplicate" else None
            yield actions_for(issue.id, TriageDecision(answer, duplicate_of=original))[0]
        yield action("done")

    return Script(moves)


def constant(answer: Answer) -> PlayerFactory:
    """One answer for all. As an original it names the issue with the number before."""

    def moves(observation: GroomingObservation) -> Moves[GroomingObservation]:
        for issue in observation.issues:
            original = issue.id - 1 if answer == "duplicate" else None
            yield actions_for(issue.id, TriageDecision(answer, duplicate_of=original))[0]
        yield action("done")

    return lambda env, rng: Script(moves)


INBOX_PLAYERS: dict[str, PlayerFactory] = {
    "noop": lambda env, rng: lambda observation: action("done"),
    "random": guess,
    "reference": lambda env, rng: Script(reference.moves),
    "oracle": oracle,
}
