import io
import zipfile

import pytest

import sprintboard
from sprintboard.adapters.session import TextSession
from sprintboard.games.core.scenario_files import dump_scenario, parse_scenario
from sprintboard.games.core.validation import validate_scenario
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.inbox.instructions import SEARCHES, VIEWS
from tests.games.grooming.inbox.trackers import (
    answer_of,
    as_csv,
    made_up_pack,
    original_of,
    pack_from,
    rows,
    topic,
)


class Inbox:
    """An episode that is played by text."""

    def __init__(self, pack, mode="exam", seed=0):
        self.env = sprintboard.make("grooming", "inbox", pack=pack, seed=seed, split="test", mode=mode)
        self.session = TextSession(self.env.game, self.env.reset())
        self.ids = [issue.id for issue in self.session.observation.issues]

    def say(self, reply):
        result = self.env.step(self.session.read_move(reply))
        self.session.observe(result.observation)
        return result

    def error(self, reply):
        return self.say(reply).observation.error

    def first(self, answer):
        return next(number for number in self.ids if answer_of(number) == answer)


def right_reply(number):
    answer = answer_of(number)
    return f"{answer} {number}" + (f" {original_of(number)}" if answer == "duplicate" else "")


def test_searching_by_text_finds_each_original_and_scores_1(pack):
    inbox = Inbox(pack)
    for number in inbox.ids:
        found = inbox.say(f"SEARCH {topic(original_of(number))}").observation
        if answer_of(number) == "duplicate":
            assert f"#{original_of(number)} Trouble with" in found.text
            assert "7 days earlier" in inbox.say(f"VIEW #{original_of(number)}").observation.text
        else:
            assert found.tracker.results == ()
        assert inbox.error(right_reply(number)) is None
    assert inbox.say("DONE").reward == 1


def test_the_score_counts_only_what_is_above_the_best_constant_answer(pack):
    inbox = Inbox(pack)
    kept = sum(answer_of(number) == "keep" for number in inbox.ids)
    for number in inbox.ids:
        inbox.say(f"KEEP {number}")
    assert (inbox.env.grade().score, inbox.env.grade().details["floor"]) == (0, kept / 12)
    duplicate = inbox.first("duplicate")
    inbox.say(f"DUPLICATE {duplicate} {original_of(duplicate) + 1}")
    inbox.say(f"CLOSE {duplicate}")
    assert inbox.env.grade().score == 0
    inbox.say(right_reply(duplicate))
    assert inbox.env.grade().score == pytest.approx(1 / (12 - kept), abs=1e-6)


def test_any_earlier_report_of_the_defect_is_a_right_original(tmp_path):
    # Every duplicate of the test split gets a second earlier report.
    pairs = [(f"SHOP-{number}", f"SHOP-{number - 76}") for number in range(79, 121, 10)]
    (path := tmp_path / "chains.pack").write_bytes(pack_from(as_csv(rows()), pairs=pairs).content)
    for earlier in (7, 76):
        inbox = Inbox(path, "train")
        number = next(number for number in inbox.ids if number % 10 == 9)
        assert inbox.say(f"DUPLICATE {number} {number - earlier}").reward == 0.12


def test_an_inbox_has_every_answer_from_its_own_split_and_no_open_issue(pack):
    for split, stretch in made_up_pack().summary.splits.items():
        for seed in range(20):
            ids = sprintboard.make("grooming", pack=pack, seed=seed, split=split).scenario.inbox
            answers = [answer_of(number) for number in ids]
            assert all(stretch.start < number <= stretch.end for number in ids)
            assert None not in answers
            assert min(answers.count("duplicate"), answers.count("close")) >= 2
            assert len({original_of(number) for number in ids}) == len(ids) == 12


def test_train_mode_pays_and_grades_only_the_first_answer(pack):
    inbox = Inbox(pack, "train")
    kept, duplicate = inbox.first("keep"), inbox.first("duplicate")
    replies = [f"CLOSE {kept}", f"KEEP {kept}", f"KEEP {kept} again", f"DUPLICATE {duplicate} 1"]
    assert [inbox.say(reply).reward for reply in replies] == [-0.15, 0, -0.05, -0.05]
    assert inbox.env.grade().details["raw"] == 0


def test_searches_and_views_run_out(pack):
    inbox = Inbox(pack)
    assert [inbox.error("SEARCH trouble") for _ in range(SEARCHES + 1)][-2:] == [
        None,
        "You have used all 24 searches.",
    ]
    assert [inbox.error("VIEW 1") for _ in range(VIEWS + 1)][-2:] == [None, "You have used all 10 views."]


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        ("NEED-INFO {first}", "keep an issue, close it, or name its original"),
        ("PRIORITY {first} backlog", "keep an issue, close it, or name its original"),
        ("DUPLICATE {first}", "keep an issue, close it, or name its original"),
        ("DUPLICATE {first} {first}", "was filed before"),
        ("KEEP 1", "not in your inbox"),
        ("VIEW {first}", "is in your inbox"),
        ("SEARCH " + "x" * 501, "at most 500 characters"),
        ('{{"action_type": "search", "payload": {{"query": 7}}}}', "query must be some words"),
        ("SEARCH printer\nKEEP {first}", "several actions"),
    ],
)
def test_a_bad_move_says_why_and_uses_no_search(pack, reply, error):
    inbox = Inbox(pack)
    observation = inbox.say(reply.format(first=inbox.ids[0])).observation
    assert error in observation.error
    assert (observation.tracker.searches_left, observation.items_remaining) == (SEARCHES, 12)


def test_a_sentence_that_begins_with_search_is_a_move_only_when_alone(pack):
    inbox = Inbox(pack)
    assert inbox.say(f"Search found nothing.\nKEEP {inbox.ids[0]}").observation.items_remaining == 11
    assert inbox.say("Let me look.\n`search trouble`").observation.tracker.query == "trouble"


def test_a_backlog_has_nothing_to_search():
    env = sprintboard.make("grooming", "easy")
    assert "tracker" not in env.reset().model_dump()
    assert "Only an inbox" in env.step({"action_type": "search", "payload": {"query": "x"}}).observation.error


def test_a_pack_implies_the_inbox_and_seed_0_and_goes_with_nothing_else(pack):
    assert sprintboard.make("grooming", pack=pack).scenario == (
        sprintboard.make("grooming", "inbox", pack=str(pack), seed=0).scenario
    )
    with pytest.raises(sprintboard.InvalidInput, match="only with the task inbox"):
        sprintboard.make("grooming", "easy", pack=pack)
    with pytest.raises(sprintboard.InvalidInput, match="takes no pack"):
        sprintboard.make("grooming", scenario=GAME.curated("easy"), pack=pack)


def without_the_last_issue(content):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as whole, zipfile.ZipFile(changed, "w") as archive:
        for name in whole.namelist():
            data = whole.read(name)
            archive.writestr(name, data[: data.rindex(b",[120,")] + b"]" if name == "issues.json" else data)
    return changed.getvalue()


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda _: as_csv(rows()), lambda pack: pack[:-99], without_the_last_issue]
)
def test_a_file_that_is_no_pack_is_refused(tmp_path, damage):
    (path := tmp_path / "bad.pack").write_bytes(damage(made_up_pack().content))
    with pytest.raises(sprintboard.InvalidInput, match=r"bad\.pack is not a pack, or is damaged"):
        sprintboard.make("grooming", pack=path)


def test_a_missing_or_rewritten_pack_is_an_error(tmp_path):
    path = tmp_path / "shop.pack"
    with pytest.raises(sprintboard.InvalidInput, match="No such file"):
        sprintboard.make("grooming", pack=path)
    path.write_bytes(made_up_pack().content)
    env = sprintboard.make("grooming", pack=path)
    path.write_bytes(pack_from(as_csv(rows(130))).content)
    with pytest.raises(sprintboard.InvalidInput, match="has changed"):
        env.reset()


def test_an_authored_inbox_is_probed_with_the_inboxes_own_players():
    easy = GAME.curated("easy")
    inbox = [issue.id for issue in easy.issues if issue.decision != "need-info"][-4:]
    scenario = parse_scenario(f"{dump_scenario(easy)}inbox: {inbox}", GAME.scenario_type)
    names = [result.probe.name for result in validate_scenario(GAME, scenario).probes]
    assert "inbox_oracle" in names
    assert "oracle" not in names
    with pytest.raises(sprintboard.ScenarioError, match="the inbox has 99"):
        parse_scenario(f"{dump_scenario(easy)}inbox: [99]", GAME.scenario_type)


def test_after_the_last_decision_the_player_is_told_to_send_done(pack):
    inbox = Inbox(pack)
    *earlier, last = [inbox.say(f"KEEP {number}").observation.text for number in inbox.ids]
    assert "DONE ends the episode" in last
    assert not any("DONE" in text for text in earlier)


def test_excerpts_and_reminders_are_cut_between_words(tmp_path):
    path, text = tmp_path / "wordy.pack", "abcdef " * 20
    path.write_bytes(
        pack_from(as_csv([row | {"Summary": text, "Description": text} for row in rows()])).content
    )
    shown = Inbox(path).say("SEARCH abcdef").observation.text
    assert shown.count("...") == shown.count(" abcdef...") == 6
