from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sprintboard.domain.forecast.alike import Described, most_alike
from sprintboard.domain.forecast.cycle_time import cycle_time
from sprintboard.domain.forecast.days import working_day_after, working_days
from sprintboard.domain.forecast.reporting import Forecaster
from sprintboard.domain.forecast.sprints import SprintDates, SprintOutlook
from sprintboard.domain.forecast.wording import chance, sentences
from sprintboard.domain.forecast.work import DatedStory, Work

FRIDAY = date(2026, 6, 26)
MONDAY = date(2026, 6, 29)


def one_a_day(weeks=10, **fields):
    days = (FRIDAY - timedelta(weeks=week, days=day) for week in range(weeks) for day in range(5))
    return [DatedStory(False, finished=day, **fields) for day in days]


def still_open(count, epic=""):
    return [DatedStory(True, epic)] * count


def report_of(stories, today=MONDAY, **options):
    return Forecaster(Work(stories, today=today, **options)).report()


@given(st.dates(date(2000, 1, 1), date(2050, 1, 1)), st.integers(1, 600))
def test_working_days_agree_with_numpy(day, count):
    assert working_day_after(day, count) == np.busday_offset(day, count, roll="backward")
    assert working_days(day, day + timedelta(days=count - 1)) == np.busday_count(day, day + timedelta(count))


def test_at_one_story_a_day_twenty_take_about_twenty_working_days():
    report = report_of([*one_a_day(), *still_open(20)])
    dates = report.backlog.dates
    assert report.history == (5,) * 10
    assert abs(dates.median - (FRIDAY + timedelta(weeks=4))) <= timedelta(days=3)
    assert dates.early < dates.median < dates.likely < dates.late
    assert (report.amount.by, report.amount.median) == (date(2026, 8, 21), pytest.approx(40, abs=1))


def test_an_epic_moves_at_its_share_of_the_work_and_an_idle_one_gets_no_such_date():
    finished = [*one_a_day(epic="half"), *one_a_day()]
    half, idle = report_of([*finished, *still_open(20, "half"), *still_open(20, "idle")]).epics
    assert working_days(MONDAY, half.dates.median) == pytest.approx(20, abs=2)
    assert working_days(MONDAY, half.dates_if_first.median) == pytest.approx(10, abs=1)
    assert (idle.dates, idle.dates_if_first) == (None, half.dates_if_first)


def test_a_new_epics_share_is_not_thinned_by_the_weeks_before_it_began():
    [epic] = report_of([*one_a_day(4, epic="new"), *one_a_day(12), *still_open(20, "new")]).epics
    # It has half of two stories a day. Over all twelve weeks it had a quarter.
    assert working_days(MONDAY, epic.dates.median) == pytest.approx(20, abs=4)


def test_work_beyond_two_years_gets_no_date():
    report = report_of([*one_a_day(), *still_open(50_000)])
    assert "Backlog, 50,000 open: It is more than two years away." in sentences(report)


@pytest.mark.parametrize("finished", [[], one_a_day(5), one_a_day(10)[::6]])
def test_too_little_history_gives_a_reason_and_no_number(finished):
    report = report_of([*finished, *still_open(3, "epic")])
    assert f"This has {len(finished)}," in report.no_forecast
    assert (report.amount, report.backlog, report.epics) == (None, None, ())


@pytest.mark.parametrize(
    ("is_live", "days_later", "last_week", "is_stale"),
    [(False, 8, 5, False), (True, 8, 0, False), (True, 30, 5, True)],
)
def test_silence_counts_as_no_work_only_on_a_board_that_is_in_use(is_live, days_later, last_week, is_stale):
    report = report_of(one_a_day(), FRIDAY + timedelta(days_later), is_live=is_live)
    assert report.history[-1] == last_week
    assert any("runs from then" in warning for warning in report.warnings) == is_stale


def test_stories_with_no_date_or_a_future_one_are_counted_in_a_warning():
    report = report_of([*one_a_day(), DatedStory(False), DatedStory(False, finished=date(2062, 1, 1))])
    assert (report.as_of, sum(report.history)) == (FRIDAY, 50)
    assert report.warnings[0].endswith("a future one: 2.")


def test_a_sprints_chance_falls_with_more_work_and_with_fewer_days():
    work = Work(one_a_day(points=3), today=MONDAY)
    whole, half_gone, over = (
        SprintOutlook(work, SprintDates(10, MONDAY - timedelta(weeks), MONDAY + timedelta(11 - weeks)))
        for weeks in (0, 7, 14)
    )
    assert (whole.days, half_gone.days, over.days) == (10, 5, 0)
    assert whole.forecast([whole.likely_amount]).chance >= 0.85 > whole.forecast([30]).chance > 0.4
    assert half_gone.forecast([30]).chance < 0.05
    assert (over.forecast([1]).chance, over.forecast([]).chance) == (0, 1)
    assert whole.forecast([5, None]).remaining == 8


def test_a_team_that_does_not_estimate_is_forecast_in_stories():
    sprint = SprintOutlook(Work(one_a_day(), today=MONDAY), SprintDates(10)).forecast([13, None])
    assert (sprint.unit, sprint.remaining, chance(sprint.chance)) == ("stories", 2, "over 95%")


@pytest.mark.parametrize("since", ["started", "created"])
def test_cycle_time_counts_both_end_days(since):
    stories = [DatedStory(False, finished=FRIDAY, **{since: FRIDAY - timedelta(days)}) for days in range(20)]
    times = cycle_time(Work(stories, today=MONDAY))
    assert (times.since, times.stories, times.median, times.most) == (since, 20, 10, 17)


def test_a_rare_word_and_the_same_kind_make_stories_alike():
    titles = (*(f"Show the {thing}" for thing in ("map", "fare", "route", "time")), "Email an invoice", "")
    finished = [Described("Email an invoice", "bug"), *(Described(title, "feature") for title in titles)]

    def best(title, kind="feature"):
        return [position for position, _ in most_alike(Described(title, kind), finished, 1)]

    assert (best("Show invoices"), best("Show invoices", "bug")) == ([5], [0])
    assert best("Rotate keys") == best("") == []
