import pytest

from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.stepping import take_step
from tests.episodes.pages.steps import page_text, play
from tests.support import solved

pytestmark = pytest.mark.django_db

FINISH = {"command": "FINALIZE_SPRINT"}


def test_a_ranked_exam_is_practised_on_its_own_scenario_and_unranked(admin_client, admin_user):
    exam = play(actions=[FINISH], user=admin_user, seed="secret", split="test", mode="exam")
    answer = admin_client.post(f"/api/v1/episodes/{exam.id}/practice/")
    again = Episode.objects.get(id=answer.json()["id"])
    assert (answer.status_code, exam.ranked, again.ranked, again.mode) == (201, True, False, "practice")
    assert (again.snapshot_id, again.owner) == (exam.snapshot_id, admin_user)


@pytest.mark.parametrize(
    ("actions", "changes", "reason"),
    [
        ([], {}, "not over"),
        ([FINISH], {"staff_only": True}, "ranking suite"),
        ([FINISH], {"rules_version": 0}, "earlier version"),
        ([FINISH], {"generator_version": 0}, "earlier version"),
    ],
)
def test_a_secret_or_outdated_scenario_cannot_be_practised(
    admin_client, admin_user, actions, changes, reason
):
    episode = play(actions=actions, user=admin_user, mode="exam")
    Episode.objects.update(**changes)
    for answer in (
        admin_client.post(f"/api/v1/episodes/{episode.id}/practice/"),
        admin_client.post("/play/", {"again": episode.id}),
    ):
        assert answer.status_code == 409
        assert reason in answer.text
    assert Episode.objects.count() == 1
    assert 'name="again"' not in page_text(admin_client, episode.get_absolute_url())


def test_the_result_shows_only_your_own_tries_at_that_scenario(admin_client, admin_user):
    first = play(actions=[FINISH], user=admin_user, mode="exam")
    strangers, other_seed = play(actions=[FINISH]), play(actions=[FINISH], user=admin_user, seed=2)
    assert "Your tries" not in page_text(admin_client, first.get_absolute_url())
    url = admin_client.post("/play/", {"again": first.id}).url
    for action in solved("sprint", seed=1, mode="practice").actions:
        take_step(Episode.objects.get(mode="practice"), action)
    page = page_text(admin_client, url)
    assert page.index("0.00 in exam") < page.index("1.00 in practice")
    assert [each for each in (first, strangers, other_seed) if str(each.id) in page] == [first]


def test_another_like_it_is_offered_only_where_one_can_be_generated(client):
    episode = play(actions=[FINISH])
    assert 'name="like"' in page_text(client, episode.get_absolute_url())
    Episode.objects.update(task_id="first_sprint")
    page = page_text(client, episode.get_absolute_url())
    assert ('name="like"' in page, 'name="again"' in page) == (False, True)
