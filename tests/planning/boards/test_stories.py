from tests.planning.boards.lead import SHOP, everything_on, text_of


def pick(item, *names):
    return tuple(item[name] for name in names)


def test_a_story_is_made_in_one_change_and_its_number_is_never_used_again(shop):
    before = everything_on(shop.board)
    story = {"title": "Gift wrap", "type": "Bug", "estimate": 0.5, "owner": "Cy", "state": "started"}
    item = shop.api("POST", "stories/", story, 201)["item"]
    assert pick(item, "key", "in_sprint", "holder", "estimate", "state") == (
        "NEW.1",
        True,
        "Cy",
        0.5,
        "started",
    )
    assert "NEW.1 already has that title" in str(shop.api("POST", "stories/", story, 409))
    shop.move("ESTIMATE new.1 3")
    shop.api("POST", "undo/")
    shop.api("POST", "undo/")
    assert everything_on(shop.board) == before
    assert shop.api("POST", "stories/", story, 201)["item"]["key"] == "NEW.2"


def test_a_made_story_outlives_imports_until_the_tracker_has_it(shop):
    shop.api(
        "POST", "stories/", {"title": "Gift wrap", "description": "In red", "estimate": 2, "owner": "Cy"}
    )
    assert shop.load(SHOP, choices={"remove_absent_items": True})["merge"]["absent"] == 0
    assert "NEW.1" not in shop.exported()
    assert "not yet in the tracker: NEW.1" in text_of(shop.page("share/"))

    shop.load(SHOP + "S-11,Gift wrap,Story,To Do,,,,,,,\n")
    items = shop.items()
    assert "NEW.1" not in items
    assert pick(items["S-11"], "made_here", "description", "holder", "estimate") == (False, "In red", "Cy", 2)
    assert "S-11,Gift wrap,Cy,2,Sprint 3" in shop.exported()


def test_finishing_takes_subtasks_along_and_going_back_restores_the_trackers_words(shop):
    imported = shop.items()["S-5"]
    assert shop.edit("S-5", state="finished")["message"] == "S-5 is finished, with S-6."
    for key in ("S-5", "S-6"):
        item = shop.items()[key]
        assert (item["is_open"], item["in_sprint"], bool(item["finished"])) == (False, True, True)
    assert shop.edit("S-5", state="started")["item"] == imported


def test_a_reopened_story_leaves_its_closed_sprint_whose_figures_stand(shop):
    shop.sprint("start")
    shop.edit("S-7", state="finished", owner="Cy")
    closed = shop.sprint("close")["sprint"]
    item = shop.edit("S-7", state="open", in_sprint=True)["item"]
    assert pick(item, "finished_in_id", "finished", "holder") == (None, None, "Cy")
    assert shop.sprints()["Sprint 3"] == closed


def test_finishing_a_story_ends_the_cycle_that_it_was_in(lead):
    lead.load("ID,Title,Sprint,Blocked by\nA-1,a,S,A-2\nA-2,b,S,A-1\n")

    def checks():
        return " ".join(finding["check"] for finding in lead.api("GET", "audit/")["results"])

    with_cycle = checks()
    assert "cycle" in with_cycle
    lead.edit("A-1", state="finished")
    assert "cycle" not in checks()
    lead.api("POST", "undo/")
    assert checks() == with_cycle


def test_an_import_keeps_edits_and_asks_where_both_sides_changed_a_field(shop):
    shop.edit("S-5", title="Pay", state="finished")
    shop.edit("S-7", title="Email receipts", state="started")
    shop.edit("S-8", title="Returns", state="finished")
    edited = shop.items()
    assert shop.load(SHOP)["merge"]["conflicts"] == []
    assert shop.items() == edited

    newer = SHOP.replace("Receipts,Story,To Do", "Paper receipts,Story,Done")
    newer = newer.replace("Refunds,Story,To Do", "Returns,Story,Done").replace("In Progress", "In Review")
    conflicts = shop.load(newer)["merge"]["conflicts"]
    assert {one["id"]: pick(one, "last_import", "board", "tracker", "winner") for one in conflicts} == {
        "title:S-7": ("Receipts", "Email receipts", "Paper receipts", "board"),
        "state:S-7": ("open", "started", "finished", "tracker"),
    }
    items = shop.items()
    assert items["S-5"] == edited["S-5"]
    assert pick(items["S-7"], "title", "status", "edited") == ("Email receipts", "Done", ["title"])
    assert pick(items["S-8"], "status", "edited", "finished") == ("Done", [], edited["S-8"]["finished"])
    assert shop.edit("S-5", state="started")["item"]["status"] == "In Review"


def test_the_export_writes_no_edited_title_and_says_so(shop):
    shop.edit("S-7", title="Email receipts", estimate=3)
    assert shop.exported().splitlines()[1:] == ["S-7,Receipts,3"]
    assert "that was set here for S-7" in text_of(shop.page("share/"))


def test_a_bad_edit_is_refused_whole(shop):
    before = everything_on(shop.board)
    for key, fields, field in [
        ("S-7", {"title": " "}, "title"),
        ("S-7", {"title": "x", "owner": "Nobody"}, "owner"),
        ("S-7", {"owner": "Al", "in_sprint": False}, "owner"),
        ("S-7", {"estimate": -1}, "estimate"),
        ("S-7", {"state": "done"}, "state"),
        ("S-1", {"in_sprint": True}, "in_sprint"),
    ]:
        assert shop.edit(key, 400, **fields)["error"]["field"] == field
    shop.edit("S-99", 404, title="x")
    assert everything_on(shop.board) == before


def test_saving_a_form_untouched_changes_nothing(shop):
    shop.board.items.filter(key="S-7").update(title="long " * 200, description=" a\r\nb\n")
    shop.api("PUT", "team/", {"members": []})
    before, path = everything_on(shop.board), shop.board.items.get(key="S-7").get_absolute_url()
    assert "S-7 is unchanged." in text_of(shop.page(path, shop.form(path) | {"description": " a\r\nb\r\n"}))
    assert everything_on(shop.board) == before


def test_a_refused_form_keeps_what_was_typed(shop):
    form = shop.form("stories/new/") | {"title": "x" * 501, "description": "Worth keeping"}
    page = text_of(shop.page("stories/new/", form))
    assert ("the limit is 500" in page, "Worth keeping" in page) == (True, True)
