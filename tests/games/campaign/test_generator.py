import pytest
from pydantic import ValidationError

from sprintboard.games.campaign.engine.hindsight import find_hindsight
from sprintboard.games.campaign.game import GAME
from sprintboard.games.campaign.generator.campaigns import draft_campaign
from sprintboard.games.campaign.generator.products import products
from sprintboard.games.campaign.players.clues import clues
from sprintboard.games.campaign.signs import SENTENCES, TEST_ONLY
from sprintboard.games.campaign.validation.fit import figures
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.core.seeding import derive_rng
from tests.games.campaign.small import campaign, developer, drafted, story


def test_quarters_are_near_real_teams_figures():
    assert [figure for figure in figures("validation", 25) if not figure.is_near] == []


@pytest.mark.parametrize(("task_id", "about"), [("one_sprint", 20), ("release", 50), ("quarter", 100)])
def test_backlog_sizes(task_id, about):
    sizes = [list(drafted(task_id, seed).arrival_days().values()).count(1) for seed in range(5)]
    assert sum(sizes) / 5 == pytest.approx(about, rel=0.15)


def test_test_products_and_sentences_appear_on_no_other_split():
    assert not {each.name for each in products("test")} & {each.name for each in products("validation")}
    held_out = [
        max(sentence.split("{"), key=len).split("}")[-1]
        for own in SENTENCES.values()
        for sentence in own[-TEST_ONLY:]
    ]
    texts = {
        split: "".join(
            draft_campaign(GAME.tasks[-1], split, derive_rng(seed)).model_dump_json() for seed in range(3)
        )
        for split in ("train", "test")
    }
    assert [words for words in held_out if len(words) > 25 and words in texts["train"]] == []
    assert sum(words in texts["test"] for words in held_out) > 10


def test_every_sentence_is_read_as_its_own_sign():
    facts = {"count": 12, "each": 8, "day": 14, "cost": "1,200", "days": 3}
    for sign, sentences in SENTENCES.items():
        for sentence in sentences:
            found = clues(sentence.format(vendor="Acme", **facts))
            assert list(found) == [sign]
            assert all(
                str(facts[name]).replace(",", "") == str(number) for name, number in found[sign].items()
            )


@pytest.mark.parametrize("seed", range(5))
def test_the_text_tells_the_truth_about_warnings_dates_and_suppliers(seed):
    scenario = drafted("quarter", seed)
    for each in scenario.stories:
        assert ("real_warning" in clues(each.description)) == bool(each.prevents)
        is_late = bool(each.supplier) and each.supplier.delivers_on > each.supplier.promised_on
        assert ("late_supplier" in clues(each.description)) == is_late
    for feature in scenario.features:
        signs = {sign for comment in feature.thread for sign in clues(comment.text)}
        assert bool(signs & {"void_fine", "void_contract"}) == bool(
            feature.deadline and feature.deadline.void
        )


@pytest.mark.parametrize("seed", range(5))
def test_the_oracle_can_follow_any_plan_through_a_quarter_within_the_budget(seed):
    scenario = drafted("quarter", seed)
    scenario = scenario.model_copy(update={"hindsight": find_hindsight(scenario, tries=30)})
    transcript = play_scripted(Environment(GAME, scenario, mode="exam"), "oracle")
    assert transcript.grade.score == 1
    assert len(transcript.results) <= 120


@pytest.mark.parametrize(
    ("stories", "says"),
    [
        ([story("F1a"), story("F1A")], "used 2 times"),
        ([story("F1a", depends_on=["F9a"])], "no story to depend on 'F9a'"),
        ([story("F1a", depends_on=["F1b"]), story("F1b", depends_on=["F1a"])], "wait for each other"),
        ([story("F1a", skill="data")], "no developer with the skill 'data'"),
        ([story("F1a"), story("C1")], "a cleanup names its module"),
        ([story("F1a"), story("W1", prevents="F1a")], "no incident 'F1a'"),
        ([story("F1a"), story("I1", arrives_on=11)], "after the last day"),
        ([story("F1a", depends_on=["W1"]), story("W1", arrives_on=3)], "arrives after it"),
    ],
)
def test_an_authors_mistake_is_named(stories, says):
    with pytest.raises(ValidationError, match=says):
        campaign(*stories, team=[developer()])


@pytest.mark.parametrize(
    "signs",
    [
        ("unclear", "ordinary"),
        ("routine", "ordinary"),
        ("demand", "chatter"),
        ("doubt", "chatter"),
        ("void_contract", "firm_contract"),
        ("void_fine", "firm_fine"),
        ("late_supplier", "punctual_supplier"),
        ("real_warning", "false_alarm"),
    ],
    ids=" or ".join,
)
def test_a_sentences_length_says_little_of_its_meaning(signs):
    first, second = ([len(sentence) for sentence in SENTENCES[sign]] for sign in signs)
    longer = sum((one > other) + (one == other) / 2 for one in first for other in second)
    assert 0.3 <= longer / (len(first) * len(second)) <= 0.7
