import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semchange_core.corpus.dates import format_date, parse_date
from semchange_core.corpus.dates.patterns import DateStyle
from semchange_core.corpus.document import Date

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
days = st.dates(datetime.date(1000, 1, 1), datetime.date(2099, 12, 31))
years = st.integers(-3000, 2099).filter(bool)
INAUGURATION = (1789, 1789, 4, 30)

READ = {
    (1066, 1066): ["1066", " 1066 ", "1066.0", "1,066", "１０６６", "١٠٦٦", "[1066]", "1066?"],
    INAUGURATION: [
        "Thursday, April 30, 1789",
        "30/04/1789",
        "4/30/1789",
        "30.4.1789",
        "30 avril 1789",
        "30. April 1789",
        "30 de abril de 1789",
        "30 апреля 1789 г.",
        "the 30th of April, 1789",
        "30-Apr-1789",
        "30.IV.1789",
        "1789-04-30",
        "1789/4/30",
        "17890430",
        "1789-04-30T12:00:00+01:00",
        "Thu, 30 Apr 1789 12:00:00 +1000",
        "1789年4月30日",
        "Letter no. 1204, written at New York on 30 April 1789",
    ],
    (1789, 1789, 4): ["April 1789", "1789-04", "04/1789", "1789-04-00", "28–30 April 1789"],
    (1650, 1650): ["c. 1650", "ca.1650", "circa 1650", "1650~", "London, 1650, vol. 12"],
    (1850, 1859): ["1850s", "the 1850's", "1850er", "185X", "185-"],
    (1840, 1860): [
        "1840–1860",
        "1840-60",
        "1840 to 1860",
        "between 1840 and 1860",
        "c. 1840-c. 1860",
    ],
    (1913, 1914): ["1913/1914", "1913/14", "1913/4", "1913 or 1914"],
    (1699, 1700): ["1699/00", "11 February 1699/00"],
    (1901, 1905): ["1901–05"],
    (1601, 1700): [
        "17th century",
        "seventeenth century",
        "XVIIe siècle",
        "17. Jh.",
        "siglo XVII",
        "17th c.",
    ],
    (1667, 1700): ["late 17th century"],
    (1501, 1700): ["16th–17th centuries"],
    (-500, -401): ["5th century BC"],
    (-44, -44): [
        "44 BC",
        "44 B.C.",
        "44BCE",
        "-44",
        "−44",
        "44 v. Chr.",
        "44 av. J.-C.",
        "c. 44 BC",
    ],
    (-44, -44, 3, 15): ["15 March 44 BC", "-0044-03-15"],
    (-500, -400): ["500-400 BC", "500 BC – 400 BC", "-500/-400"],
    (-27, 14): ["27 BC – AD 14", "27 BCE to 14 CE"],
    (79, 79): ["AD 79", "A.D. 79", "79 CE", "79"],
    (800, 800): ["800", "c. 800", "0800"],
    (950, 1050): ["950-1050", "c. 950–1050"],
    (1789, 1789): ["MDCCLXXXIX", "M.DCC.LXXXIX.", "17[89]", "January–March 1789", "Spring 1789"],
    (1801, 1900): ["C19", "19世纪", "XIX w.", "XIX в.", "s.XIX"],
    (1851, 1900): ["2. Hälfte 19. Jh.", "second half of the 19th century"],
    (1667, 1733): ["late 17th or early 18th century"],
    (1850, 1869): ["1850s–60s", "1850s-1860s"],
    (1920, 1929): ["les années 1920", "1920年代", "1920-е", "[192-?]"],
    (1895, 1902): ["1895–02"],
    (-1200, -1200): ["1200 π.Χ.", "1200 p.n.e.", "1200 a. de C.", "公元前1200年", "BC 1200"],
}
UNREAD = [
    *("", "n.d.", "unknown", "vol. 12", "MS 1234", "0", "9999", "45123", "1/2/50", "30 April"),
    *("before 1650", "after c. 1700", "1860–1840", "1850, reprinted 1901", "31/02/1850"),
    *("13/13/1850", "1850-13-01", "AH 1200", "May 12", "5 May 89"),
    *("by 1850", "1850 or later", "1200 هـ", "Vancouver BC 1950", "MD", "1850 [1890]"),
]


@pytest.mark.parametrize(
    ("text", "expected"), [(text, date) for date, texts in READ.items() for text in texts]
)
def test_dates_as_historians_write_them(text, expected):
    assert parse_date(text) == Date(*expected)


@pytest.mark.parametrize("text", UNREAD)
def test_what_is_not_clear_is_not_guessed(text):
    assert parse_date(text) is None


@seeded
@given(
    days,
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%A, %B %d, %Y", "%d.%m.%Y", "%b %d %Y", "%Y%m%d"]),
    st.sampled_from(["{}", "  {} ", "Sermon preached on {} at York", "({})"]),
)
def test_agrees_with_the_standard_library(day, spelling, frame):
    text = frame.format(day.strftime(spelling))
    assert parse_date(text) == Date(day.year, day.year, day.month, day.day)


@seeded
@given(days, st.booleans())
def test_day_and_month_are_never_swapped(day, day_first):
    text = day.strftime("%d/%m/%Y" if day_first else "%m/%d/%Y")
    right = Date(day.year, day.year, day.month, day.day)
    assert parse_date(text, DateStyle(day_first)) == right
    assert parse_date(text) in (right, Date(day.year, day.year))


@seeded
@given(years, years)
def test_a_formatted_range_is_read_back(one, other):
    date = Date(min(one, other), max(one, other))
    assert parse_date(format_date(date)) == date


@seeded
@given(years, st.integers(1, 12), st.none() | st.integers(1, 28))
def test_a_formatted_day_is_read_back(year, month, day):
    date = Date(year, year, month, day)
    assert parse_date(format_date(date)) == date


PIECES = [
    "1850",
    "44",
    "0",
    "12",
    "31",
    "May",
    "iv",
    "BC",
    "AD",
    "th",
    "century",
    "s",
    "c.",
    "late",
]


@settings(seeded, max_examples=400)
@given(st.text() | st.lists(st.sampled_from([*PIECES, *" -–/.,?"]), max_size=8).map("".join))
def test_any_text_gives_a_possible_date_or_none(text):
    if date := parse_date(text):
        assert -4000 <= date.first_year <= date.last_year <= 2100
        assert date.first_year and date.last_year
        assert date.month is None or 1 <= date.month <= 12
        assert date.day is None or date.month
