import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from planning.sprints.models import Story
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode, Scenario
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services import publishing, scenarios, stepping
from sprintboard.episodes.services.grading import record_official_grades
from sprintboard.episodes.services.reading import episode_status
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.games.core.scenario_files import dump_scenario
from sprintboard.games.sprint.game import GAME
from tests.episodes.authoring.tabs import Tab, work
from tests.support import solved

pytestmark = pytest.mark.django_db


def begin(**settings):
    return start_episode(Caller(), StartRequest(game="sprint", **settings)).episode


def test_the_tables_hold_all_of_a_scenario(game):
    for task in game.tasks:
        for scenario in (game.curated(task.id), game.generated(task.id, "test", 0, game.options_type())):
            authored = game.authored(scenario)
            row = scenarios.create_scenario(authored)
            assert scenarios.as_authored(row) == authored.model_copy(update={"id": row.slug})


def test_an_edit_shows_in_the_next_episode_only_and_survives_seeding(admin_client):
    scenarios.seed_built_ins()
    earlier = begin()
    story = Story.objects.filter(sprint__slug="unestimated_stories", in_sprint=True, size=None).first()
    assert Tab(admin_client, story).save(title="Edited title")
    scenarios.seed_built_ins()
    assert "Edited title" in episode_status(begin()).observation.text
    assert "Edited title" not in episode_status(earlier).observation.text


def test_import_publish_play_and_export(admin_client, client, game):
    meta = plugin_for(game.name).model._meta
    pages = f"/admin/{meta.app_label}/{meta.model_name}/"
    text = dump_scenario(game.authored(game.curated(game.tasks[0].id)).model_copy(update={"id": "mine"}))
    assert (
        admin_client.post(
            f"{pages}import/", {"file": SimpleUploadedFile("m.yaml", text.encode())}, follow=True
        ).status_code
        == 200
    )
    row, start = Scenario.objects.get(slug="mine"), {"game": game.name, "task_id": "mine"}
    assert client.post("/api/v1/episodes/", start, content_type="application/json").status_code == 400
    admin_client.post(pages, {"action": "publish_selected", "_selected_action": row.pk})
    work()
    assert client.post("/api/v1/episodes/", start, content_type="application/json").status_code == 201
    assert admin_client.get(f"{pages}{row.pk}/export/").text == text
    assert client.get(f"/api/v1/scenarios/{row.pk}/").status_code == 401


def test_a_solved_scenario_is_not_published():
    row = scenarios.create_scenario(GAME.authored(GAME.curated("scope_creep")))
    Story.objects.update(vague=False)
    with pytest.raises(scenarios.ScenarioError, match="already solved"):
        publishing.publish(row)
    assert not Scenario.objects.get().published


def test_a_finished_episode_opens_under_later_rules(client, monkeypatch):
    finished, unfinished = begin(seed=1), begin(seed=1)
    for action in solved("sprint", seed=1).actions:
        stepping.take_step(finished, action)
    record_official_grades([finished])
    monkeypatch.setattr(type(GAME), "rules_version", GAME.rules_version + 1)
    assert client.get(f"/api/v1/episodes/{finished.id}/").json()["grade"]["score"] == 1
    assert "A sound plan" in client.get(finished.get_absolute_url()).text
    assert "earlier rules" in client.get(unfinished.get_absolute_url()).text


def test_a_score_that_the_replay_does_not_confirm_is_no_official_grade():
    episode = begin(seed=1)
    stepping.take_step(episode, {"command": "FINALIZE_SPRINT"})
    Episode.objects.update(score=1)
    record_official_grades(Episode.objects.all())
    assert Episode.objects.values_list("official_score", flat=True).get() is None
