"""The date that a text states. What is not clear is not read."""

import re

from semchange_core.corpus.dates.patterns import MONTH, TO, DateStyle, patterns
from semchange_core.corpus.dates.values import span, year_date
from semchange_core.corpus.dates.words import simplify
from semchange_core.corpus.document import Date

_NUMBER = re.compile(r"([+-]?\d{1,4})(?:[.,]0+)?\.?|(\d{4})[.,]\d+|([12])[,. '](\d{3})(?:[.,]0+)?")
# A spreadsheet's scientific format. With fewer decimals, as in 1.85E+03, the year was rounded.
_SCIENTIFIC = re.compile(r"([12])[.,](\d{3})\d*e\+?0?3|-?\d[.,]\d+e[+-]?\d+")
# After another word, “post” is a newspaper's name.
_OPEN = re.compile(
    r"(?:\b(?:before|after|since|ante|pre|bef|aft|avant|apres|vor|nach|prima del|dopo il"
    r"|antes de|despues de|later than|earlier than|до|после)\b|^(?:by|until|till|up to|bis)\b|[<>]"
    r"|(?:^|[^\w -] ?|\b(?:ca?|dated|written|printed|probably|prob) )post\b(?!,))"
    r"\W*(?:the |ca?\W+|ad )?\d|\d(?: or (?:later|earlier|before|after)| onwards?| ?\+$)"
)
_OTHER_CALENDAR = re.compile(
    r"\d ?(?:a\.? ?h|(?<=1[23]\d\d )sh|b\.? ?p|a\.?u\.?c|hijri|هـ?|ش)\b"
    r"|\b(?:a\.? ?h|a\.?u\.?c)\.? ?\d"
)
_NOT_A_DATE = re.compile(
    r"(?:\b(?:no|nr|vol|pp?|page|mss?|fol|folder|id|item|box|issue)\b\.?|#)"
    r" ?\d+(?:[-–]\d+)?(?![\d/-])"
    r"|(?<![\d:t])\d\d?:\d\d:\d\d(?: ?[+-]\d{4}| (?:utc|gmt|[a-z]{1,2}[sde]t)\b)?"
)
_REPRINT = re.compile(r"[(\[][^()\[\]]*\b(?:repr|rpt|reissue|nachdr|reimpr|facsim)[^()\[\]]*[)\]]")
_CORRECTED = re.compile(r"(\d{4})[ .,]*\[(i\.? ?e\.?,? |recte |vielm\.? )?(\d{4})\??\]")
_FROM_ANOTHER_MONTH = re.compile(rf"{MONTH}(?: \d\d?\w*)?{TO}\0")  # January–March 1850


def parse_date(text: str, style: DateStyle | None = None) -> Date | None:
    """The one date or range that a text states, or None when it has none or several."""
    text = simplify(text)
    if number := _NUMBER.fullmatch(text):
        return year_date(int(number[1] or number[2] or number[3] + number[4]))
    if number := _SCIENTIFIC.fullmatch(text):
        return year_date(int(number[1] + number[2])) if number[1] else None
    if _OPEN.search(text) or _OTHER_CALENDAR.search(text):
        return None
    if re.match(r"[^(\[]*\d{4}", text):
        text = _CORRECTED.sub(_corrected, _REPRINT.sub(" ", text))
    text = _NOT_A_DATE.sub(" ", text).strip()
    found: list[tuple[int, int, Date]] = []
    for pattern, read in patterns():
        for match in pattern.finditer(text):
            date = read(match, style or DateStyle())
            if date is None:
                return None
            start, end = match.span()
            found.append((start, end, date))
            text = text[:start] + "\0" * (end - start) + text[end:]
    found.sort(key=lambda mention: mention[0])
    dates = [date for _, _, date in found]
    if len(found) == 2 and re.fullmatch(f"{TO}(?:ca?\\.? ?)?", text[found[0][1] : found[1][0]]):
        return span(*dates)
    if len({(date.first_year, date.last_year) for date in dates}) != 1:
        return None
    precise = {date for date in dates if date.month and not _FROM_ANOTHER_MONTH.search(text)}
    return (
        precise.pop() if len(precise) == 1 else year_date(dates[0].first_year, dates[0].last_year)
    )


def _corrected(imprint: re.Match[str]) -> str:
    """A cataloguer's year in brackets: 1706 [1705] is both, and 1650 [i.e. 1680] the second."""
    first, last = sorted(map(int, imprint.group(1, 3)))
    if imprint[2]:
        return imprint[3]
    return f"{first}–{last}" if last - first == 1 else imprint[0]
