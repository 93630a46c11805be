from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.reading import episode_status
from sprintboard.games.product.items import Item
from tests.support import solved


def test_the_instructions_come_at_the_start_and_with_each_new_role(call, game):
    local = solved(game.name, seed=1)
    started = call("start_episode", game=game.name, seed=1)
    answers = [call("act", episode_id=started["episode_id"], action=action) for action in local.actions]
    assert started["instructions"] == local.first_observation.instructions
    assert [answer.get("instructions", "") for answer in answers] == [
        result.observation.instructions for result in local.results
    ]
    assert answers[-1]["grade"]["score"] == local.grade.score


def test_viewing_an_episode_gives_the_instructions_again(call):
    started = call("start_episode", game="sprint", seed=1)
    assert "instructions" not in call("act", episode_id=started["episode_id"], move="VIEW_TEAM")
    assert call("view_episode", episode_id=started["episode_id"])["instructions"] == started["instructions"]


def test_an_episode_of_earlier_rules_can_be_viewed_but_not_played(call):
    episode_id = call("start_episode", game="sprint", seed=1)["episode_id"]
    last = call("act", episode_id=episode_id, move="VIEW_TEAM")
    Episode.objects.update(rules_version=1)
    assert call("view_episode", episode_id=episode_id)["text"] == last["text"]
    assert "rules" in call("act", episode_id=episode_id, move="VIEW_TEAM")


def test_act_carries_a_product_actions_typed_items(call):
    written = solved("product", seed=1)
    [document] = [one for one in written.results[0].observation.documents if one.version]
    items = [item.model_dump(mode="json", include=set(Item.model_fields)) for item in document.items]
    action = written.actions[0] | {"content": "", "items": items}

    episode_id = call("start_episode", game="product", seed=1)["episode_id"]
    assert call("act", episode_id=episode_id, action=action)["error"] is None
    [stored] = [one for one in episode_status(Episode.objects.get()).observation.documents if one.version]
    assert stored.items == document.items != ()
