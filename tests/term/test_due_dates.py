from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_support import make_course

from lib.errors import CourseError
from lib.teach.people import Person, Roster
from lib.teach.term import Term, read_term
from lib.teach.times import moment

NEW_YORK = ZoneInfo("America/New_York")
ZONE = 'timezone = "America/New_York"\n'
DUE = ZONE + '[due]\nweek1 = "2027-01-15 23:59"\n'


def term(tmp_path, text):
    (tmp_path / "term.toml").write_text(text)
    return read_term(make_course(tmp_path))


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-15 23:59",
        "2027-01-16T04:59:00Z",
        "2027-01-15 23:59:00 -0500",
        "2027-01-15 23:59 UTC-5",
        "2027-01-16 05:59 Europe/Paris",
        "Friday, 15 January 2027, 11:59 PM",
        "Jan 15, 2027 11:59pm",
        "15/01/2027 23:59",
        "1/15/27 23:59",
    ],
)
def test_spellings_of_one_moment(text):
    assert moment(text, NEW_YORK) == datetime(2027, 1, 16, 4, 59, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[due]\nweek1 = "2027-01-15 23:59"', "due.week1: .* no time zone"),
        ("[due]\nweek1 = 2027-01-15T23:59:00", "due.week1: .* no time zone"),
        (ZONE + "[due]\nweek1 = 2027-01-15", "due.week1: .* no time of day"),
        (ZONE + '[due]\nweek1 = "01/02/2027 10:00"', "due.week1: .* more than one day"),
        (ZONE + '[due]\nweek1 = "15 January 10:00"', "due.week1: .* more than one day"),
        (ZONE + '[due]\nweek1 = "2027-11-07 01:30"', "due.week1: .* happens twice"),
        (ZONE + '[due]\nweek1 = "2027-03-14 02:30"', "due.week1: .* does not happen"),
        (ZONE + '[due]\nweek1 = "2027-01-15 10:00 CST"', "due.week1: CST can mean"),
        (ZONE + '[due]\nweek1 = "soon"', "due.week1: .* not a date"),
        (ZONE + '[due]\nweek9 = "2027-01-15 10:00"', "due.week9: No lesson"),
        (DUE + '[extensions.week1]\nsam = "2027-01-14 10:00"', "week1.sam: .* earlier"),
        (DUE + '[extensions.week1]\ns.lee = "2027-01-19 10:00"', "week1.s: .* quotes"),
        (ZONE + '[extensions.week1]\nsam = "2027-01-19 10:00"', "week1.sam: .* no date under"),
        ('timezone = "Mars/Olympus"', "timezone: .* not a time zone"),
        ("[late]\npercent_a_day = 10", "late.percent_a_day: there is no such setting"),
        ("[late]\npercent_per_day = nan", "late.percent_per_day: .* from 0 to 100"),
        ("[due]\nweek1 = 15 January", "line 2"),
    ],
)
def test_a_doubtful_setting_is_an_error_that_names_it(tmp_path, text, cause):
    with pytest.raises(CourseError, match=cause):
        term(tmp_path, text)


@pytest.mark.parametrize(("typed", "cause"), [("Sam Lee", "could be"), ("nobody", "nobody on")])
def test_an_extension_must_name_one_student(tmp_path, typed, cause):
    found = term(tmp_path, f'{DUE}[extensions.week1]\n"{typed}" = "2027-01-19 10:00"')
    with pytest.raises(CourseError, match=f"extensions.week1.{typed}: .*{cause}"):
        found.times_for("extensions", "week1", Roster([Person(one, "Sam Lee") for one in "ab"]))


@pytest.mark.parametrize(("minutes", "days"), [(-5, 0), (15, 0), (16, 1), (1440, 1), (1441, 2)])
def test_days_late_are_real_days_even_as_the_clocks_change(minutes, days):
    due = datetime(2027, 3, 13, 23, 59, tzinfo=NEW_YORK)
    arrived = (due.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(NEW_YORK)
    assert Term(grace_minutes=15).days_late(due, arrived) == days


@settings(max_examples=50)
@given(st.integers(0, 30), st.floats(0, 20), st.floats(0, 100))
def test_a_penalty_grows_with_lateness_and_never_passes_the_score(days, points, percent):
    policy = Term(percent_per_day=percent)
    assert 0 <= policy.penalty(days, points, 20) <= policy.penalty(days + 1, points, 20) <= points


@settings(max_examples=100)
@given(st.text("0123456789-/:+ TZpmJan.,", max_size=24))
def test_any_text_is_a_moment_or_a_plain_error(text):
    try:
        assert moment(text, NEW_YORK).utcoffset() is not None
    except ValueError as error:
        assert str(error)
