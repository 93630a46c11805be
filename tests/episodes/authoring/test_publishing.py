"""A published scenario plays as its last good version, until an edit passes the validator."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from planning.sprints.models import Story, Team
from sprintboard.episodes.models import Episode, Scenario, Validation
from sprintboard.episodes.services import publishing, scenarios
from sprintboard.games.sprint.game import GAME
from sprintboard.games.sprint.generator.faults import FAULTS
from sprintboard.site.pruning import prune
from tests.episodes.authoring.tabs import Tab, address_of, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def sprint(draft):
    row = draft("sprint", "scope_creep")
    publishing.publish(row)
    return row


def in_play(game="sprint", task_id="mine"):
    return scenarios.fixed_scenario(game, task_id, None)


def test_a_typo_is_an_error_on_its_field(sprint, admin_client):
    tab = Tab(admin_client, sprint)
    assert not tab.save({"team-0-velocity": "20 20 20"}, title="Kept")
    assert tab.errors == {"team-0-velocity": "'20 20 20' is not a number."}
    assert (tab.values["title"], tab.values["team-0-velocity"]) == (["Kept"], ["20 20 20"])


def test_a_refused_edit_is_saved_but_not_played_until_it_is_mended(sprint, admin_client, client):
    before = in_play()
    assert Tab(admin_client, sprint).save(title="Renamed", checks=["capacity"])
    prune(timezone.now())
    assert in_play() == before
    assert "Renamed" not in client.get("/api/v1/tasks/?game=sprint").text
    tab = Tab(admin_client, sprint)
    for words in ("differ from what is in play", "already solved", "Edited: title, checks."):
        assert words in tab.text
    assert tab.save(checks=list(before.checks))
    assert in_play().title == "Renamed"
    assert "players get what these tables hold" in Tab(admin_client, sprint).text


def test_deleting_its_team_leaves_it_in_play_and_can_be_taken_back(sprint, admin_client):
    before = in_play()
    assert admin_client.post(address_of(sprint.team, "delete"), {"post": "yes"}).status_code == 302
    assert not Team.objects.exists()
    assert in_play() == before
    assert "In developers: give at least 1." in Tab(admin_client, sprint).text
    assert Tab(admin_client, sprint, "restore").save()
    assert scenarios.as_authored(Scenario.objects.get(pk=sprint.pk)) == GAME.authored(before)
    assert in_play() == before


def test_a_stale_discard_conflicts_and_a_page_whose_row_went_keeps_its_input(sprint, admin_client):
    assert Tab(admin_client, sprint).save(checks=["capacity"])
    assert "In play; its latest edits were refused" in admin_client.get("/admin/sprints/sprint/").text
    discard, team = Tab(admin_client, sprint, "restore"), Tab(admin_client, sprint.team)
    Scenario.objects.update(title="Saved since")
    assert not discard.save()
    assert "nothing was discarded" in discard.text
    assert Scenario.objects.get().title == "Saved since"
    assert discard.save()

    capacity = next(name for name in team.values if name.endswith("-0-capacity"))
    page = admin_client.post(team.address, team.values | {"product": "Typed", capacity: "77"})
    assert (page.status_code, re.findall("<mark>(.*?)</mark>", page.text)) == (409, ["Typed", "77"])


def test_withdrawing_asks_first(sprint, admin_client):
    selection = {"action": "withdraw_selected", "_selected_action": sprint.pk}
    for answer, is_published in (({}, True), ({"confirmed": "yes"}, False)):
        admin_client.post("/admin/sprints/sprint/", selection | answer)
        assert Scenario.objects.get().published == is_published


def test_copies_get_titles_of_their_own(sprint, admin_client):
    for _ in range(2):
        admin_client.post(
            address_of(sprint, "faults"), {"faults": next(iter(FAULTS)), "stories": 1, "seed": 1}
        )
    assert len(set(Scenario.objects.values_list("title", flat=True))) == 3


def test_a_deletion_lists_no_link_tables(sprint, admin_client):
    first, second = Story.objects.all()[:2]
    first.needs.add(second)
    page = admin_client.get(address_of(sprint, "delete")).text
    assert first.key in page
    assert "relationship" not in page


def test_a_preview_plays_the_tables(sprint, admin_client):
    Tab(admin_client, sprint).save(title="Renamed", checks=["capacity"], _preview="1")
    assert Episode.objects.get().title == "Renamed"


def test_an_edit_from_outside_the_admin_is_pointed_out(sprint, admin_client):
    Story.objects.update(title="From a shell")
    assert in_play().stories[0].title != "From a shell"
    assert "have not been validated" in Tab(admin_client, sprint).text


def test_new_rules_prepare_the_version_in_play_again(sprint, monkeypatch):
    before = in_play()
    Team.objects.all().delete()
    monkeypatch.setattr(type(GAME), "rules_version", GAME.rules_version + 1)
    assert in_play() == before
    assert Scenario.objects.get().in_play_rules == GAME.rules_version


@pytest.mark.parametrize("was_broken", [False, True])
def test_an_upgrade_freezes_what_was_being_played(sprint, was_broken):
    before = in_play()
    Scenario.objects.update(in_play=None, in_play_rules=None)
    if was_broken:
        Team.objects.update(velocity=["20 20 20"])
    scenarios.seed_built_ins()
    Team.objects.all().delete()
    assert in_play() == before


def test_an_upgrade_plays_the_fixture_of_a_built_in_that_was_left_broken():
    scenarios.seed_built_ins()
    Scenario.objects.filter(slug="scope_creep").update(in_play=None)
    Team.objects.filter(sprint__slug="scope_creep").delete()
    scenarios.seed_built_ins()
    assert in_play(task_id="scope_creep").stories == GAME.curated("scope_creep").stories


@pytest.fixture
def queued(draft, admin_client, monkeypatch):
    """A draft whose publication waits for a worker."""
    monkeypatch.setattr("planning.sprints.plugin.SprintPlugin.validates_slowly", True)
    row = draft("sprint", "scope_creep")
    assert Tab(admin_client, row).save(_publish="1")
    return row


def test_a_worker_publishes_a_slow_game(queued, admin_client):
    assert "waiting for a worker. It will be published" in Tab(admin_client, queued).text
    assert not Scenario.objects.get().published
    work()
    panel = admin_client.get(address_of(queued, "status")).text
    assert "It is published" in panel
    assert "hx-get" not in panel


def test_a_verdict_on_older_tables_is_dropped(queued, admin_client, monkeypatch):
    validate = publishing.validate_scenario

    def validate_during_an_edit(*arguments, **options):
        report = validate(*arguments, **options)
        Tab(admin_client, queued).save(title="Later")
        return report

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "validate_scenario", validate_during_an_edit)
        work()
    assert not Scenario.objects.get().published
    work()
    assert (Scenario.objects.get().published, in_play().title) == (True, "Later")


def test_withdrawing_cancels_a_publication_that_waits(queued):
    publishing.withdraw(queued)
    work()
    assert not Scenario.objects.get().published


@pytest.mark.parametrize(("claims", "state"), [(1, "passed"), (publishing.MAX_CLAIMS, "failed")])
def test_a_dead_workers_validation_is_tried_again_but_not_for_ever(queued, claims, state):
    Validation.objects.update(claims=claims, lease_ends=timezone.now() - timedelta(seconds=1))
    work()
    assert Validation.objects.get().state == state


def test_rest_publishes_where_there_is_no_worker(queued, admin_client, monkeypatch):
    monkeypatch.setattr(publishing, "NO_WORKER_SECONDS", 0)
    assert admin_client.post(f"/api/v1/scenarios/{queued.pk}/publish/").json()["published"]


def test_publishing_what_is_in_play_validates_nothing(sprint, monkeypatch):
    monkeypatch.setattr(publishing, "validate_scenario", None)
    passed = Validation.objects.get().pk
    publishing.publish(sprint)
    assert Validation.objects.get().pk == passed
