"""No admin form loses work, acts twice or answers with a 500."""

from random import Random

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User

from evaluation.models import BudgetPolicy
from evaluation.runs.opening import RunRequest, open_run
from issues.game.models import Repository
from planning.campaigns.models import Campaign
from planning.products.models import Brief
from planning.sprints.models import Sprint
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.models import SignUpPolicy, Workspace
from sprintboard.episodes.models import PlainScenario
from sprintboard.episodes.services import scenarios
from sprintboard.games.campaign.game import GAME as CAMPAIGN
from sprintboard.web.admin import ReadOnly
from sprintboard.web.admin.safe_forms import SafeForms
from tests.episodes.authoring.tabs import Tab, address_of
from tests.planning.campaigns.test_authoring import EVERY_FIELD

pytestmark = pytest.mark.django_db


def editable_models():
    return [
        model
        for model, page in admin.site._registry.items()
        if not isinstance(page, ReadOnly) and not (page.fields and page.fields == page.readonly_fields)
    ]


def test_every_editable_admin_has_the_mixin():
    assert [
        each for each in editable_models() if not isinstance(admin.site.get_model_admin(each), SafeForms)
    ] == []


def test_a_stale_save_conflicts_and_then_keeps_both_edits(draft, admin_client):
    row = draft("product")
    first, second = Tab(admin_client, row), Tab(admin_client, row)
    first.add_row("subjects", name="theirs", effort=1)
    assert first.save(
        {"evidence-0-source": "Their source", "requests-0-DELETE": "on"}, title="First", users=7
    )
    second.add_row("subjects", name="mine", effort=2)
    assert not second.save({"evidence-1-source": "My source", "requests-0-who": "Me"}, title="Second")
    assert Brief.objects.get().title == "First"
    assert second.errors == {"title": "Someone else saved “First” here. Yours would replace it."}
    assert "Subject “theirs” was added." in second.text
    assert second.save()
    saved = scenarios.as_authored(Brief.objects.get())
    assert (saved.title, saved.users, saved.requests[-1].who) == ("Second", 7, "Me")
    assert [each.source for each in saved.evidence[:2]] == ["Their source", "My source"]
    assert [each.name for each in saved.subjects[-2:]] == ["theirs", "mine"]


def test_an_edit_on_a_linked_page_makes_the_scenarios_page_stale(draft, admin_client):
    row = draft("sprint")
    tab = Tab(admin_client, row)
    assert Tab(admin_client, row.team).save(product="Renamed")
    assert not tab.save(title="Mine")
    assert tab.errors == {}
    assert tab.save()
    assert Sprint.objects.values_list("title", "team__product").get() == ("Mine", "Renamed")


def test_a_stale_user_form_does_not_give_back_a_right(admin_client):
    user = User.objects.create_user("pat", is_staff=True)
    tab = Tab(admin_client, user)
    User.objects.filter(pk=user.pk).update(is_staff=False)
    assert not tab.save(first_name="Pat")
    assert tab.save()
    assert User.objects.values_list("first_name", "is_staff").get(pk=user.pk) == ("Pat", False)


def test_deleting_a_subject_asks_first_and_names_its_evidence(draft, admin_client):
    row = draft("product")
    subject, other = row.subjects.all()[:2]
    evidence = list(row.evidence.all())
    moved, *lost = [entry for entry in evidence if entry.subject == subject]
    tab = Tab(admin_client, row)
    assert not tab.save({"subjects-0-DELETE": "on", f"evidence-{evidence.index(moved)}-subject": other.pk})
    assert row.evidence.count() == len(evidence)
    assert [entry for entry in evidence if f"“{entry}” is deleted with" in tab.text] == lost != []
    assert tab.save(_confirmed=tab.context["refusal"].confirmation)
    assert list(row.evidence.all()) == [entry for entry in evidence if entry not in lost]


def test_rows_swap_their_numbers_but_cannot_share_one(draft, admin_client):
    row = draft("grooming")
    first, second = row.issues.all()[:2]
    tab = Tab(admin_client, row)
    assert not tab.save({"issues-0-number": second.number})
    assert tab.errors == {"issues-0-number": "Another issue has that number."}
    assert tab.save({"issues-1-number": first.number})
    assert list(row.issues.all()[:2]) == [second, first]


def test_a_rule_cannot_be_chosen_and_deleted_at_once(draft, admin_client):
    row = draft("grooming")
    rule = row.policy.create(name="Spare", text="Unused.")
    tab = Tab(admin_client, row)
    assert not tab.save({f"policy-{row.policy.count() - 1}-DELETE": "on", "issues-0-rule": rule.pk})
    assert tab.errors == {"issues-0-rule": "Policy rule “Spare” is ticked for deletion. Choose another."}


def test_a_broken_constraint_is_shown_on_a_field(draft, admin_client):
    tab = Tab(admin_client, draft("sprint"))
    assert not tab.save(budget=99)
    assert tab.errors == {"budget": "The budget must be from 1 up to the max steps."}


STORY = {"position": 1, "key": "S1", "title": "Pay", "skill": "web", "estimate": 2, "effort": 2}
BRIEF = dict.fromkeys(("fresh_from", "users", "capacity", "budget", "deadline"), 9)
# For each game: the first form, then one row at a time. A row is its page, its list and its fields.
BLANKS = {
    Sprint: (
        {"alert": "It is late.", "team-0-product": "A shop"},
        (None, "stories", {"key": "1", "title": "Pay"}),
        (lambda row: row.team, "developers", {"name": "Bo", "capacity": 8}),
    ),
    Repository: (
        {"project": "A shop"},
        (None, "issues", {"number": 1, "title": "Spam", "decision": "close"}),
        (None, "policy", {"name": "Spam", "text": "Close it."}),
    ),
    Brief: (
        BRIEF | {"description": "A shop", "team": "Bo", "essential": "pay"},
        (None, "subjects", {"name": "pay", "effort": 3}),
        (None, "catalogue", {"number": 1, "name": "Till", "abilities": "pay", "max_users": 9, "cost": 1}),
        (None, "evidence", dict.fromkeys(("number", "source", "year", "sample", "share"), 9)),
    ),
    Campaign: (
        {},
        (None, "team", {"name": "Bo"}),
        (lambda row: row.team.get(), "paces", {"skill": "web"}),
        (None, "stakeholders", {"name": "Ana", "role": "Sales"}),
        (None, "features", {"key": "F1", "title": "Pay", "claim": 1, "value": 1}),
        (lambda row: row.features.get(), "stories", STORY),
    ),
}


@pytest.mark.parametrize(
    ("model", "rights_on"), [*((model, model._meta.model_name) for model in BLANKS), (Sprint, "scenario")]
)
def test_an_author_with_four_permissions_fills_in_a_blank_scenario(client, model, rights_on):
    author = User.objects.create_user("author", is_staff=True)
    codenames = [f"{action}_{rights_on}" for action in ("add", "change", "delete", "view")]
    app_labels = (model._meta.app_label, "episodes")
    author.user_permissions.set(
        Permission.objects.filter(codename__in=codenames, content_type__app_label__in=app_labels)
    )
    client.force_login(author)
    assert address_of(model, "add") in client.get("/admin/").text
    first_form, *rows = BLANKS[model]
    assert Tab(client, model, "add").save(first_form, title="Blank", slug="blank")
    for page_of, prefix, fields in rows:
        row = model.objects.get()
        assert client.get(address_of(row, "export")).text.startswith("# Unfinished. ")
        tab = Tab(client, page_of(row) if page_of else row)
        menus = {"evidence": ("subject", "subjects"), "features": ("sponsor", "stakeholders")}
        chosen = {menus[prefix][0]: getattr(row, menus[prefix][1]).get().pk} if prefix in menus else {}
        assert tab.add_row(prefix, **fields, **chosen).save(), tab.errors
    if model is Repository:
        assert Tab(client, row).save({"issues-0-rule": row.policy.get().pk})
    assert client.get(address_of(row, "export")).text.startswith("format: 1")
    assert Tab(client, row, "delete").save()
    assert not model.objects.exists()


def test_a_viewer_changes_nothing(draft, client):
    row, viewer = draft("sprint"), User.objects.create_user("viewer", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename="view_scenario"))
    client.force_login(viewer)
    assert "stories-0-title" not in Tab(client, row).values
    for address in (address_of(row), address_of(row.team), address_of(row.team, "delete")):
        assert client.post(address, {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(
    ("view", "fields"),
    [("add", {"title": "Once", "slug": "once", "project": "A shop"}), ("generate", {"task": "easy"})],
)
def test_adding_is_safe_to_send_twice(admin_client, view, fields):
    tab = Tab(admin_client, Repository, view)
    assert tab.save(fields)
    first = tab.went_to
    assert tab.save(fields)
    assert (tab.went_to, Repository.objects.count()) == (first, 1)


def test_a_user_with_an_outside_run_can_be_deleted(admin_client):
    user = User.objects.create_user("pat")
    open_run(RunRequest(game="sprint", agent="mine", outside=True, seeds=1), Caller(user))
    assert Tab(admin_client, user, "delete").save()
    assert not User.objects.filter(pk=user.pk).exists()


ODD_VALUES = (
    "",
    "-1",
    "0",
    "0.5",
    "1e999",
    "nan",
    "9" * 30,
    "20 20",
    "[",
    "a\x00b",
    "é" * 700,
    "'#\"",
    "1,,x",
)
POSTS_TO_A_FORM = 3


def test_odd_values_never_give_a_500(draft, admin_client, admin_user):
    sprint, repository, brief = draft("sprint", "epic_decomposition"), draft("grooming"), draft("product")
    # Two rows of a kind try as much as twenty, and are drawn sooner.
    for rows in (sprint.stories, sprint.finished, repository.issues, brief.evidence, brief.catalogue):
        rows.exclude(pk__in=[row.pk for row in rows.all()[:2]]).delete()
    scenarios.create_scenario(CAMPAIGN.read_scenario(EVERY_FIELD))
    Group.objects.create(name="Authors"), SignUpPolicy.objects.get_or_create()
    Workspace.objects.create(name="Ours").memberships.create(user=admin_user, role="owner")
    BudgetPolicy.objects.get_or_create()
    User.objects.create_user("pat")
    rng = Random(1)
    for model in (each for each in editable_models() if each is not PlainScenario):
        row = admin.site.get_model_admin(model).get_queryset(None).order_by("pk").last()
        tab = Tab(admin_client, row) if row else Tab(admin_client, model, "add")
        names = [name for name in tab.values if not name.startswith(("csrf", "_")) and "_FORMS" not in name]
        for _ in range(POSTS_TO_A_FORM):
            odd = {
                name: rng.choice(ODD_VALUES) for name in rng.sample(names, rng.randint(1, min(3, len(names))))
            }
            # Without its fingerprints the page is never stale, so each post reaches the fields' checks.
            posted = {name: value for name, value in tab.values.items() if name != "_opened_with"}
            response = admin_client.post(tab.address, posted | odd)
            assert response.status_code in (200, 302, 400), (model, odd)
            assert "Input should" not in response.text
