"""Nothing hidden shows early, and luck belongs to the seed."""

import pytest

from sprintboard.games.campaign.commands import COMMANDS
from tests.games.campaign.small import Table, drafted

LOOKS = [
    verb for verb, command in COMMANDS.items() if command.kind == "investigate" and not command.min_arguments
]


def changed(items, **changes):
    return tuple(item.model_copy(update={name: new(item) for name, new in changes.items()}) for item in items)


def with_other_secrets(scenario):
    later = {feature.key for feature in scenario.features if feature.arrives_on > 1}
    features = [feature for feature in scenario.features if feature.key not in later]
    stories = [story for story in scenario.stories if story.feature not in later and story.arrives_on == 1]
    secrets = {
        "luck": scenario.luck + 1,
        "features": changed(
            features,
            value=lambda each: each.value * 7,
            deadline=lambda each: (
                each.deadline and each.deadline.model_copy(update={"void": not each.deadline.void})
            ),
        ),
        "stories": changed(
            stories,
            effort=lambda each: each.effort + 5,
            prevents=lambda each: None,
            supplier=lambda each: each.supplier and each.supplier.model_copy(update={"delivers_on": 59}),
        ),
        "stakeholders": changed(scenario.stakeholders, bias=lambda each: 9),
        "team": changed(
            scenario.team,
            pace=lambda each: dict.fromkeys(each.pace, 3),
            absences=lambda each: tuple(away for away in each.absences if away.announced_on == 1),
        ),
    }
    return scenario.model_copy(update=secrets)


@pytest.mark.parametrize("seed", range(5))
def test_worlds_that_differ_only_in_secrets_look_the_same_on_the_first_day(seed):
    scenario = drafted("quarter", seed)
    first, second = Table(scenario), Table(with_other_secrets(scenario))
    assert first.seen == second.seen
    for lines in (
        LOOKS,
        ["SEARCH_BACKLOG day"],
        ["ADD_TO_SPRINT F9 F20", "RANK F4"],
        ["RANK F36"],
        ["RANK I1"],
    ):
        assert first.send(*lines) == second.send(*lines)


def test_an_answer_does_not_depend_on_what_was_done_before():
    scenario = drafted("quarter", 0)
    feature = scenario.features[20]
    name = next(each.name for each in scenario.stakeholders if each.name != feature.sponsor)
    questions = [f"ASK {name} {feature.key}", f"SPIKE {feature.key}a"]
    early = Table(scenario).send(*questions).text.splitlines()[:2]
    late = (
        Table(scenario).play("SPIKE F1b", "RANK F2", "ADVANCE 2").send(*questions[::-1]).text.splitlines()[:2]
    )
    assert early == late[::-1]


def test_asking_for_the_grade_or_a_hint_changes_nothing():
    watched, left = (Table(drafted("one_sprint", 1), mode="practice").play("ADVANCE 2") for _ in range(2))
    watched.env.grade(), watched.env.debrief(), watched.env.hint()
    assert watched.finish().seen == left.finish().seen
