from random import Random

import pytest

from sprintboard.games.campaign.commands import COMMANDS
from sprintboard.games.campaign.game import GAME
from tests.games.campaign.small import Table, campaign, drafted, story

SMALL = campaign(
    story("F1a"),
    story("F2a", 30),
    story("F3a"),
    story("I1", 4, arrives_on=4),
    sprints=2,
    F3={"arrives_on": 15},
)


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("", "empty"),
        ("RANKK F1", "Did you mean RANK"),
        ("RANK ,", "An id is missing"),
        ("RANK F9", "no feature or story 'F9'"),
        ("RANK F3", "no feature or story 'F3'"),
        ("VIEW_STORY I1", "no feature or story 'I1'"),
        ("ASSIGN F1 Ana", "takes its stories: F1a"),
        ("ASSIGN F1a Zed", "not on the team"),
        ("SPIKE F1a,F2a", "one story"),
        ("ASK Sol F1", "only repeat their claim. Ask one of: Tam"),
        ("ASK Ana F1", "not a stakeholder"),
        ("ASK Tam F1a", "Name a feature"),
        ("FORECAST F1 70", "from 0 to 1"),
        ("FORECAST F1 nan", "from 0 to 1"),
        ("ADVANCE 0", "whole number"),
        ("ADVANCE ²", "whole number"),
        ("ADVANCE\nRANK F1", "Nothing can follow ADVANCE"),
        ("RANK F2\nSPIKE F1a\nRANK F9", "Nothing was run, because of 'RANK F9'"),
        ("HELP\n" * 251, "at most 250"),
    ],
)
def test_a_refused_step_says_why_and_changes_nothing(command, says):
    table = Table(SMALL)
    before = table.seen.board
    assert says in table.send(command).error
    assert table.seen.board == before


def test_forecasts_close_when_the_clock_runs_and_open_again_with_the_next_sprint():
    table = Table(SMALL).play("FORECAST F2 70%", "ADVANCE 1")
    assert table.seen.board.forecasts == {"F2": 0.7}
    assert "first day" in table.send("FORECAST F2 0.1").error
    while not table.seen.board.is_sprint_start:
        table.play("ADVANCE")
    assert table.play("FORECAST F2 .1").seen.board.forecasts == {"F2": 0.1}


def test_a_sprint_opens_with_the_notes_and_the_open_work():
    table = Table(SMALL).play("NOTE Sol triples everything", "ADVANCE")
    assert not table.seen.starts_afresh
    while not table.seen.starts_afresh:
        table.play("ADVANCE")
    assert table.seen.board.day == 11
    assert "Sol triples everything" in table.seen.text
    assert "F2 Feature F2" in table.seen.text


def test_a_reply_keeps_its_commands_and_drops_its_prose():
    reply = "Rank the cheap one first.\n- RANK F2, F1\n2. `ADVANCE`"
    assert GAME.parse_reply(reply, None) == {"command": "RANK F2, F1\nADVANCE"}


def test_many_looks_in_one_step_are_cut_short():
    text = Table(drafted("quarter", 0)).send(*["VIEW_FEATURE"] * 250).text
    assert "all that one step can show" in text
    assert len(text) < 100_000


def test_undo_takes_back_days_and_reaches_past_a_look():
    table = Table(SMALL, mode="practice").play("RANK F2")
    before = table.seen.board
    assert table.play("ADVANCE").play("VIEW_TEAM").play("UNDO").seen.board == before


@pytest.mark.parametrize("seed", range(8))
def test_any_commands_keep_the_books_straight(seed):
    rng, table = Random(seed), Table(drafted("release", seed), mode="practice")
    while not table.env.last.done:
        board = table.seen.board
        key = rng.choice(
            [card.key for card in board.stories if card.state == rng.choice(("doing", "sprint"))] or ["x"]
        )
        feature, verb = rng.choice(board.features).key, rng.choice([*COMMANDS][:-1])
        words = {
            "ASSIGN": f"{key} {rng.choice(board.team).name}",
            "ASK": f"{rng.choice(board.stakeholders).name} {feature}",
            "FORECAST": f"{feature} 0.3",
            "ADVANCE": "2",
        }
        table.send(f"{verb} {words.get(verb, key if COMMANDS[verb].max_arguments else '')}")
        cards = table.seen.board.stories
        assert len({card.key for card in cards}) == len(cards)
        assert all(
            card.spent >= 0 and not (card.state in ("doing", "done") and card.waits_for) for card in cards
        )
    assert table.env.debrief().curves.player[-1] == table.value
