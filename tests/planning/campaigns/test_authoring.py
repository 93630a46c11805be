import pytest
from django.db import IntegrityError

from planning.campaigns import models
from sprintboard.episodes.models import Episode, Validation
from sprintboard.episodes.services import publishing, scenarios
from sprintboard.errors import ScenarioError
from sprintboard.games.campaign.game import GAME
from tests.episodes.authoring.tabs import work

pytestmark = pytest.mark.django_db


def story(key, **fields):
    return {"key": key, "title": f"Story {key}", "skill": "web", "estimate": 4, "effort": 5, **fields}


def feature(key, value, **fields):
    return {"key": key, "title": f"Feature {key}", "sponsor": "Ana", "claim": 90, "value": value, **fields}


EVERY_FIELD = {
    "id": "mine",
    "title": "Mine",
    "briefing": "A small shop.",
    "sprints": 1,
    "luck": 2**62,
    "team": [
        {
            "name": "Bo",
            "pace": {"web": 0.9, "data": 1.2},
            "record": [{"skill": "web", "estimate": 2, "took": 1.5}],
            "absences": [{"first_day": 10, "announced_on": 3, "reason": "A new job"}],
        }
    ],
    "stakeholders": [
        {"name": "Ana", "role": "Sales", "bias": 2, "record": [{"title": "Old", "claimed": 4, "earned": 2}]}
    ],
    "modules": [{"name": "cart", "debt": 1.5}],
    "features": [
        feature("F1", 10, thread=[{"author": "Bo", "text": "Nobody asks for it."}]),
        feature("F2", 900, deadline={"kind": "fine", "day": 9, "amount": 50, "void": True}),
        feature("F3", 20, arrives_on=9, urgent=True),
    ],
    "stories": [
        story("S1", feature="F1", module="cart", effort=9),
        story("S3", feature="F2", supplier={"name": "Acme", "promised_on": 1, "delivers_on": 2}, effort=1),
        story("S2", feature="F2", effort=1),
        story("S4", feature="F3", depends_on=["S2", "S3"]),
        story("C1", kind="cleanup", module="cart"),
        story("P1", kind="precaution", prevents="I1", arrives_on=2),
        story("I1", kind="incident", daily_cost=5, arrives_on=9),
    ],
}


@pytest.fixture
def campaign():
    return scenarios.create_scenario(GAME.read_scenario(EVERY_FIELD))


@pytest.fixture
def edit(admin_client):
    """Opens a row's page in the admin, and saves it with some changes."""

    def edit(row, **changes):
        address = f"/admin/campaigns/{row._meta.model_name}/{row.pk}/change/"
        page = admin_client.get(address).context
        formsets = [inline.formset for inline in page["inline_admin_formsets"]]
        forms = [page["adminform"].form, *(f for each in formsets for f in (each.management_form, *each))]
        fields = {field.html_name: field.value() for form in forms for field in form}
        filled = {name: value for name, value in fields.items() if value is not None and value is not False}
        return admin_client.post(address, filled | changes)

    return edit


def new_stories(count_before, *rows):
    fields = {"stories-TOTAL_FORMS": count_before + len(rows)}
    for index, row in enumerate(rows, start=count_before):
        fields |= {f"stories-{index}-{name}": value for name, value in {"position": 15, **row}.items()}
    return fields


def test_every_field_survives_the_tables_and_a_save_of_each_page(campaign, edit):
    parts = [campaign.team, campaign.stakeholders, campaign.features, campaign.stories]
    for row in [campaign, *(row for rows in parts for row in rows.all())]:
        assert edit(row).status_code == 302, row
    stored = scenarios.as_authored(models.Campaign.objects.get())
    assert stored == GAME.read_scenario(EVERY_FIELD)


def test_a_story_added_to_a_feature_takes_its_place_in_the_order(campaign, edit):
    first = campaign.stories.get(key="S1")
    edit(first.feature, **new_stories(1, story("S9", depends_on=[first.pk])))
    added = scenarios.as_authored(campaign).stories[1]
    assert (added.key, added.feature, added.depends_on) == ("S9", "F1", ("S1",))


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ([story("C1")], "Another story has that id."),
        ([story("S9"), story("S9")], "Another story has that id."),
        ([story("S9", effort=0)], "This must be at least 0.1."),
    ],
)
def test_a_features_page_names_a_broken_rule(campaign, edit, rows, says):
    assert says in edit(campaign.features.get(key="F1"), **new_stories(1, *rows)).text
    assert campaign.stories.count() == len(EVERY_FIELD["stories"])


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"stories-0-key": "S1"}, "Another story has that id."),
        ({"stories-0-kind": "feature"}, "has a feature exactly when"),
        ({"stories-2-kind": "precaution"}, "Only an incident has a daily cost."),
        ({"features-0-key": "F2"}, "Another feature has that id."),
        ({"stakeholders-0-DELETE": "on"}, "would require deleting"),
        ({"sprints": 13}, "This must be at most 12."),
    ],
)
def test_a_campaigns_page_names_a_broken_rule(campaign, edit, changes, says):
    assert says in edit(campaign, **changes).text


def test_menus_offer_only_this_campaigns_rows(campaign, admin_client):
    scenarios.create_scenario(GAME.read_scenario(EVERY_FIELD))
    page = admin_client.get(f"/admin/campaigns/story/{campaign.stories.first().pk}/change/")
    fields = page.context["adminform"].form.fields
    assert list(fields["depends_on"].queryset) == list(campaign.stories.all())
    assert list(fields["feature"].queryset) == list(campaign.features.all())


def test_no_request_runs_the_validator(campaign, edit, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(GAME), "prepare", None)
        edit(campaign, _publish="1")
        edit(campaign.features.first())
    assert list(Validation.objects.values_list("state", "publishes")) == [("waiting", True)]
    work()
    assert models.Campaign.objects.get().published


def test_a_preview_is_practice_on_the_edit(campaign, edit):
    response = edit(campaign, title="Edited", _preview="1")
    episode = Episode.objects.get()
    assert response["Location"] == episode.get_absolute_url()
    assert (episode.title, episode.mode, episode.ranked) == ("Edited", "practice", False)


def test_a_campaign_that_the_autopilot_plays_best_is_not_published(campaign):
    campaign.stories.exclude(key="S1").delete()
    campaign.features.exclude(key="F1").delete()
    publishing.request_validation(campaign, publish=True)
    work()
    assert "earns more than the autopilot" in Validation.objects.get().findings[0]
    assert not models.Campaign.objects.get().published


def test_the_search_for_hindsight_is_done_again_only_after_an_edit(campaign, monkeypatch):
    prepared = scenarios.as_prepared(campaign)
    with monkeypatch.context() as patch:
        patch.setattr(type(GAME), "prepare", None)
        assert scenarios.as_prepared(models.Campaign.objects.get()) == prepared
    campaign.features.filter(key="F2").update(value=1_800)
    assert scenarios.as_prepared(campaign).hindsight.value > prepared.hindsight.value


def test_the_database_holds_the_rules_too(campaign):
    with pytest.raises(IntegrityError, match="only_incidents_cost"):
        campaign.stories.update(daily_cost=1)


def test_luck_that_no_column_holds_is_refused():
    with pytest.raises(ScenarioError, match="luck"):
        GAME.read_scenario(EVERY_FIELD | {"luck": 2**63})
