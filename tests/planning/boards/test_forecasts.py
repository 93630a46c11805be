from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from planning.boards.forecasting import charts
from planning.boards.forecasting.local_days import day_reader
from planning.boards.forecasting.reports import BoardForecaster
from planning.boards.sprints.selectors import current_sprint
from sprintboard.backlogs.dated_work import work_in
from sprintboard.backlogs.reader import read_backlog
from sprintboard.domain.forecast.days import working_day_after
from sprintboard.domain.forecast.reporting import Forecaster
from tests.planning.boards.lead import text_of

HEADINGS = (
    "Issue key,Summary,Issue Type,Status,Resolution,Assignee,Parent,Sprint,Story Points,Started,Resolved"
)


def ago(working_days):
    return working_day_after(timezone.localdate() - timedelta(days=1), 1 - working_days)


def export(*more, points=2, waiting=15):
    """A team that finished a story on each of the last 50 working days, and has more in Sprint 6."""
    done = [
        f"D-{n},Tidy part {n},Story,Done,Done,Al,,Sprint {5 - (n - 1) // 10},{points},{ago(n + 1)},{ago(n)}"
        for n in range(1, 51)
    ]
    planned = [f"S-{n},Build thing {n},Story,To Do,,,E-1,Sprint 6,2,," for n in range(waiting)]
    return "\n".join([HEADINGS, "E-1,<b>Checkout</b>,Epic,To Do,,,,,,,", *done, *planned, *more])


@pytest.fixture
def team(lead):
    def load(*more, **options):
        lead.load(export(*more, **options))
        lead.set_team()
        return lead

    return load


@pytest.mark.parametrize("zone", ["UTC", "America/St_Johns"])
def test_a_board_and_its_export_give_the_same_forecast(team, settings, zone):
    settings.TIME_ZONE = zone
    more = (
        f"X-1,Twice,Bug,Done,Duplicate,,,,3,,{ago(2)}",
        f"X-2,A part,Sub-task,Done,Done,,D-1,,1,,{ago(2)}",
        "X-3,A part,Sub-task,To Do,,,S-1,,1,,",
    )
    on_board = team(*more).api("GET", "forecast/?weeks=3")
    work = work_in(read_backlog(export(*more).encode()), timezone.localtime())
    assert on_board | {"sprint": None} == Forecaster(work).report(weeks=3).model_dump(mode="json")
    assert (on_board["history"], on_board["sprint"]["remaining"]) == ([5] * 10, 30)


@pytest.mark.parametrize(
    "name", ["UTC", "Europe/London", "America/Havana", "America/Santiago", "Asia/Kathmandu"]
)
def test_a_stored_time_falls_on_its_local_day_even_as_the_clocks_change(name):
    zone = ZoneInfo(name)
    times = [datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=45 * step) for step in range(11_680)]
    assert list(map(day_reader(zone), map(str, times))) == [time.astimezone(zone).date() for time in times]


def test_the_page_draws_what_it_can_and_keeps_titles_as_text(team):
    page = team().page("forecast/")
    assert 'aria-label="Velocity: 20, 20, 20, 20, 20 points finished' in page.text
    assert "<b>" not in page.text
    assert "A sprint gets a burndown once it has dates" in text_of(page)
    assert "It has 30 points to go, and a whole sprint of 10 working days." in text_of(page)


def test_the_burndown_steps_down_on_the_days_when_work_finished(team):
    lead = team(f"X-1,Early,Story,Done,Done,Al,,Sprint 6,10,,{ago(3)}")
    sprint = current_sprint(lead.board)
    sprint.starts_on, sprint.ends_on = ago(4), ago(-5)
    sprint.save()
    [line] = [
        shape for shape in charts.burndown(BoardForecaster(lead.board)).shapes if shape.style == "actual"
    ]
    assert line.points == "0.0,0.0 10.0,0.0 20.0,25.0 30.0,25.0 40.0,25.0"
    assert lead.api("GET", "forecast/")["sprint"]["working_days"] == 6


@pytest.mark.parametrize("query", ["weeks=0", "weeks=105", "weeks=soon", "by=1999-01-01", "by=31/12"])
def test_a_bad_horizon_is_refused_and_the_page_still_opens(team, query):
    lead = team()
    assert lead.api("GET", f"forecast/?{query}", status=400)["error"]["field"] == query.partition("=")[0]
    assert 'class="notice error"' in lead.page(f"forecast/?{query}").text


def test_a_plan_gives_its_chance_and_a_likely_one_is_as_large_as_it_may_be(team):
    lead = team()
    assert lead.api("POST", "plan/")["forecast"]["chance"] < 0.1
    plan = lead.api("POST", "plan/?likely=true")
    forecast = plan["forecast"]
    assert forecast["chance"] >= 0.85
    assert 0 <= forecast["likely_amount"] - forecast["remaining"] < 2
    assert all("of the 85% limit of" in reason for reason in plan["left_out"].values())


def test_a_likely_plan_allows_for_unsized_work_and_outlasts_a_pin(team):
    lead = team("U-1,Unknown,Story,To Do,,,,Sprint 6,,,", "U-2,Unknown,Story,To Do,,,,Sprint 6,,,")
    lead.ask_for_plan({"likely": ""})
    assert "notice success" in lead.ask_for_plan({"pin": "in S-14"}).text
    plan = lead.api("GET", "plan/")
    assert (plan["likely"], plan["unowned"], "S-14" in plan["holders"]) == (True, ["U-1", "U-2"], True)
    assert plan["forecast"]["remaining"] <= plan["forecast"]["likely_amount"]
    lead.ask_for_plan({})
    assert not lead.api("GET", "plan/")["likely"]


def test_started_work_that_rules_out_a_likely_plan_is_said_to(team):
    text = text_of(team("X-1,Huge,Story,In Progress,,Al,,Sprint 6,40,,").ask_for_plan({"likely": ""}))
    assert "This plan is under 5% likely to finish." in text
    assert "It falls short of 85%" in text


def test_a_team_with_no_points_is_asked_for_some_before_a_likely_plan(team):
    lead = team(points="")
    assert lead.api("POST", "plan/")["forecast"]["unit"] == "stories"
    assert "no estimate counts as" in lead.api("POST", "plan/?likely=true", status=409)["error"]["message"]
    lead.set_team(assumed_points=2)
    assert lead.api("POST", "plan/?likely=true")["forecast"]["chance"] >= 0.85


def test_with_no_history_there_is_a_reason_and_no_number(lead):
    lead.load(f"{HEADINGS}\nS-1,Build,Story,To Do,,Al,,Sprint 1,2,,")
    lead.set_team()
    plan = lead.api("POST", "plan/")
    assert plan["forecast"] is None
    assert plan["no_forecast"] == lead.api("POST", "plan/?likely=true", status=409)["error"]["message"]
    assert f"No forecast yet. {plan['no_forecast']}" in text_of(lead.page("forecast/"))


def test_alike_stories_are_delivered_ones_with_their_points_and_days(team):
    lead = team(
        "N-1,Export invoices as PDF,Story,To Do,,,,,,,",
        "X-1,Export <i>receipts</i> as PDF,Story,Done,Done,,,,8,2025-03-03,2025-03-07",
        "X-2,Export invoices as PDF,Story,Done,Duplicate,,,,1,,2025-03-07",
        "X-3,Export invoices as PDF too,Story,To Do,,,,,3,,",
    )
    [story] = lead.api("GET", "alike/?key=n-1")["stories"]
    assert (story["key"], story["points"], story["days"], story["since"]) == ("X-1", 8, 5, "started")
    assert "X-1 Export <i>receipts</i> as PDF 8 5 days" in text_of(lead.page("alike/?key=N-1"))
    for query, status in (("key=N-9", 404), ("", 400), ("key=%00", 400)):
        lead.api("GET", f"alike/?{query}", status=status)


def test_the_page_says_what_its_running_total_starts_from_and_leads_to_a_plan_that_fits(team):
    text = text_of(team().page("forecast/"))
    assert "the forecast is added to the 50 finished in the last 10 weeks" in text
    assert "Ask for a plan that fits." in text


def test_a_story_that_is_being_written_is_shown_the_finished_ones_like_it(team):
    lead = team(f"X-1,Refund by voucher,Story,Done,Done,,,,8,{ago(4)},{ago(4)}")
    assert "X-1 Refund by voucher 8 1 day" in text_of(lead.page("alike/?title=Voucher+refunds&type="))
    assert "No finished story is like it." in text_of(lead.page("alike/?title="))
