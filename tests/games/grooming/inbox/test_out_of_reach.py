"""No later issue and no outcome can be reached.

The proof is by difference: change what must be hidden, make the same moves, and nothing that the player is
shown may change.
"""

from random import Random

import pytest

from sprintboard.games.core.environment import Environment
from sprintboard.games.grooming.actions import action
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.inbox.packs import open_pack
from sprintboard.games.grooming.inbox.scenarios import pack_inbox
from sprintboard.games.grooming.options import GroomingOptions
from tests.games.grooming.inbox.trackers import LINK, SIZE, as_csv, pack_from, rows, topic

EVERY_WORD = " ".join(topic(number) for number in range(60, SIZE + 1))


def play(path, inbox, moves):
    """All that an exam shows in answer to the moves."""
    scenario = pack_inbox(open_pack(str(path)), "test", Random(0)).model_copy(update={"inbox": inbox})
    env = Environment(GAME, scenario, mode="exam", options=GroomingOptions(pack=path))
    return [env.reset(), *(env.step(move) for move in moves), env.state().model_dump(exclude={"episode_id"})]


def probes_of(current):
    """Each way to ask about the tracker, aimed on both sides of the current issue."""
    return [
        action("search", query=EVERY_WORD),
        action("search", query=f"trouble stops {topic(current - 1)} {topic(current + 1)} {topic(2)} novel"),
        action("search", query="fixed resolved open duplicate won't wontfix closed SHOP"),
        *(action("view", item_id=number) for number in (current - 1, current + 1, SIZE, SIZE + 5)),
        *(action("mark_duplicate", item_id=current, duplicate_of=later) for later in (SIZE, SIZE + 5)),
    ]


def saved(tmp_path, records):
    path = tmp_path / "other.pack"
    path.write_bytes(pack_from(as_csv(records)).content)
    return path


@pytest.mark.parametrize("decided", [0, 2])
def test_rewriting_and_adding_later_issues_changes_nothing_that_is_shown(pack, tmp_path, decided):
    inbox = (81, 88, 96, 105)
    current = inbox[decided]
    records = rows(SIZE + 30)
    for number, record in enumerate(records, start=1):
        if number > current and number not in inbox:
            record["Summary"] = record["Description"] = f"Novel {topic(2)} {topic(current - 1)} trouble"
    moves = [action("triage_item", item_id=number, decision="keep") for number in inbox[:decided]]
    moves += probes_of(current)
    shown = play(pack, inbox, moves)
    assert shown == play(saved(tmp_path, records), inbox, moves)
    found = [earlier.id for step in shown[1:-1] for earlier in step.observation.tracker.results]
    assert max(found) == current - 1


def test_changing_every_outcome_changes_nothing_that_is_shown(pack, tmp_path):
    records = rows()
    for number, record in enumerate(records, start=1):
        fate = {0: "Duplicate", 1: "Invalid", 2: "Duplicate", 4: ""}.get(number % 7, "Done")
        original = f"SHOP-{max(1, number - 4)}" if fate == "Duplicate" else ""
        record |= {
            "Resolution": fate,
            "Status": "Closed" if fate else "Reopened",
            "Labels": fate,
            LINK: original,
        }
        if fate == "Duplicate":
            record["Summary"] = f"[Duplicate] {record['Summary']}"
            record["Description"] += f"\n\nClosing as a duplicate of {original}."
        elif fate:
            record["Description"] += f" Fixed in SHOP-{number + 9}.\n\nUPDATE: resolved as {fate}"
    inbox = (85, 90, 98, 104)
    moves = probes_of(inbox[0])
    assert play(pack, inbox, moves) == play(saved(tmp_path, records), inbox, moves)


def test_an_answer_is_final_once_later_issues_have_been_in_reach(pack):
    keep, close = (action("triage_item", item_id=81, decision=decision) for decision in ("keep", "close"))
    for look in (action("search", query="trouble"), action("view", item_id=85)):
        *_, changed, _, refused, _ = play(pack, (81, 88, 96), [keep, close, look, keep])
        assert changed.observation.error is None
        assert "is final" in refused.observation.error
        assert refused.observation.issues[0].triage_state == "close"


def test_deciding_a_later_issue_first_brings_nothing_into_reach(pack):
    moves = [action("triage_item", item_id=number, decision="keep") for number in (88, 96)]
    *_, viewed, _ = play(pack, (81, 88, 96), [*moves, action("view", item_id=85)])
    assert viewed.observation.error == "No issue #85 was filed before #81."
