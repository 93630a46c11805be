"""Two people on one board."""

from tests.planning.boards.lead import SHOP, text_of


def history(lead):
    return lead.api("GET", "history/")["results"]


def test_the_history_says_who_changed_what_and_outlives_them(shop, teammate, django_user_model):
    teammate.move("ASSIGN S-8 Bo", "ESTIMATE S-8 5")
    shop.load(SHOP.replace("Reviews", "Ratings"))
    teammate.api("POST", "undo/", {"change_id": history(shop)[0]["id"]})
    django_user_model.objects.get(username="bo").delete()
    assert [(one["author_name"], one["summary"], one["undone_by_name"]) for one in history(shop)[:2]] == [
        ("admin", "An import: 0 added, 1 updated and 0 removed.", "bo"),
        ("bo", "2 changes. S-8 goes to Bo. S-8 is estimated at 5.", ""),
    ]
    assert "S-8 is estimated at 5. bo ·" in text_of(
        shop.page(shop.board.items.get(key="S-8").get_absolute_url())
    )


def test_undo_takes_back_ones_own_change_unless_a_later_one_rests_on_it(shop, teammate):
    assert "nothing of yours" in str(teammate.api("POST", "undo/", status=409))
    shop.move("ESTIMATE S-7 8")
    teammate.move("ESTIMATE S-8 13")
    shop.api("POST", "undo/")
    assert (shop.plan()["S-7"][2], shop.plan()["S-8"][2]) == (2, 13)
    teammate.api("POST", "redo/", status=409)
    shop.api("POST", "redo/")
    teammate.move("ASSIGN S-7 Cy")
    assert "bo: S-7 goes to Cy." in str(shop.api("POST", "undo/", status=409))
    assert shop.plan()["S-7"] == (True, "Cy", 8)


def test_a_page_that_is_out_of_date_is_refused_only_for_what_has_changed(shop, teammate):
    seen = {"expected_step": shop.board.revision}
    teammate.move("ASSIGN S-7 Cy")
    teammate.api("POST", "sprints/")
    for move in ({"command": "ASSIGN S-7 Al"}, {"state": "finished S-7"}):
        assert "not made. bo: S-7 goes to Cy." in text_of(shop.page("", seen | move))
    shop.page("", seen | {"command": "ASSIGN S-8 Al"})
    for _ in range(2):
        shop.page("", seen | {"command": "ADD_NOTE S-7", "text": "Ask legal"})
    items = shop.items()
    assert (items["S-7"]["holder"], items["S-7"]["notes"], items["S-8"]["holder"]) == (
        "Cy",
        ["Ask legal"],
        "Al",
    )


def test_a_form_saves_only_its_own_edits_and_asks_before_replacing_a_teammates(shop, teammate):
    path = shop.board.items.get(key="S-7").get_absolute_url()
    form = shop.form(path) | {"title": "Mine", "description": "Typed at length"}
    teammate.edit("S-7", title="Theirs", estimate=8, owner="Cy")
    refused = shop.page(path, form)
    assert "Someone has changed this to “Theirs”" in text_of(refused)
    assert ("Typed at length" in refused.text, shop.items()["S-7"]["description"]) == (True, "")

    shop.page(path, form | dict(refused.context["form"].seen_inputs()))
    item = shop.items()["S-7"]
    assert [item[name] for name in ("title", "description", "estimate", "holder")] == [
        "Mine",
        "Typed at length",
        8,
        "Cy",
    ]


def test_an_open_page_is_told_the_news(shop, teammate):
    seen = shop.board.revision
    assert shop.page(f"revision/?seen={seen}").json() == {"revision": seen, "news": ""}
    teammate.edit("S-7", state="started")
    assert shop.page(f"revision/?seen={seen}").json() == {"revision": seen + 1, "news": "bo: S-7 is started."}
