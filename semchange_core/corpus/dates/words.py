"""The words of dates in several languages, and one spelling for all that they vary in."""

import re
import unicodedata
from itertools import pairwise

# English, French, German, Spanish, Italian, Portuguese, Dutch, Scandinavian, Latin, Polish, Russian
_MONTH_NAMES = (
    "january jan janvier janv januar jänner enero ene gennaio janeiro januari ianuarii stycznia "
    "январь января",
    "february feb février févr fév februar febrero febbraio fevereiro februari februarii lutego "
    "февраль февраля",
    "march mar mars märz mrz marzo março maart marts martii marca март марта",
    "april apr avril avr abril abr aprile aprilis kwietnia апрель апреля",
    "may mai mayo maggio maio mei maj maii maja май мая",
    "june jun juin juni junio giugno junho iunii czerwca июнь июня",
    "july jul juillet juil juli julio luglio julho iulii lipca июль июля",
    "august aug août agosto augustus augusti sierpnia август августа",
    "september sep sept septembre septiembre settembre setembro septembris września "
    "сентябрь сентября",
    "october oct octobre oktober okt octubre ottobre outubro octobris października октябрь октября",
    "november nov novembre noviembre novembro novembris listopada ноябрь ноября",
    "december dec décembre dezember dez diciembre dic dicembre dezembro desember decembris grudnia "
    "декабрь декабря",
)
_ORDINALS = (
    "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|thirteenth|"
    "fourteenth|fifteenth|sixteenth|seventeenth|eighteenth|nineteenth|twentieth|twenty-first"
)
_ROMAN = "i|ii|iii|iv|v|vi|vii|viii|ix|x|xi|xii|xiii|xiv|xv|xvi|xvii|xviii|xix|xx|xxi"
_NUMERALS = {"m": 1000, "d": 500, "c": 100, "l": 50, "x": 10, "v": 5, "i": 1}
ORDINALS = {word: number for number, word in enumerate(_ORDINALS.split("|"), 1)}
ROMAN = {word: number for number, word in enumerate(_ROMAN.split("|"), 1)}

# The part of a century or decade that a word means: from, to and of how many.
PARTS = {
    word: part
    for part, words in {
        (0, 1, 3): "early|beginning|anfang|debut",
        (1, 2, 3): "mid|middle|mitte|milieu",
        (2, 3, 3): "late|end|ende|fin",
        (0, 1, 2): "first half|1st half|1. halfte|erste halfte|premiere moitie",
        (1, 2, 2): "second half|2nd half|2. halfte|zweite halfte|seconde moitie",
        (0, 1, 4): "first quarter|1st quarter",
        (1, 2, 4): "second quarter|2nd quarter",
        (2, 3, 4): "third quarter|3rd quarter",
        (3, 4, 4): "last quarter|fourth quarter|4th quarter",
    }.items()
    for word in words.split("|")
}

_BC = re.compile(
    r"(?<![^\W\d])(?:b\.? ?c(?:\.? ?e)?|(?:v\.? ?|voo?r )chr(?:istus)?|v\. ?u\. ?z|before christ"
    r"|av(?:\.|ant)? ?(?:j\.?[- ]?c|jesus[- ]christ|notre ere)|a\. ?(?:de )?c|(?<=\d )(?<!\d{4} )ac"
    r"|a(?:vanti|ntes de) cristo|f\.? ?kr|p\. ?n\. ?e|pr\. ?n\. ?l|eaa|π\. ?χ"
    r"|до (?:н\.? ?э|нашеи эры|р\. ?х)|לפנה.?ס|לפני הספירה|ق\.? ?م)(?!\w)\.?"
)
_BC_FIRST = re.compile(r"(?:[公紀纪西]元前|^前) ?(\d+)(?:年|(世[纪紀]))?")
_AD = re.compile(
    r"(?<![^\W\d])(?:a\.? ?d|c\.? ?e|n\.? ?chr|apr?\.? ?j\.?[- ]?c|e\.? ?kr|н\. ?э|anno domini"
    r"|(?<=\d )d\. ?c)(?![^\W\d])\.?"
)
_SUPPLIED = re.compile(r"(?<=\d)[][](?=\d)")  # an editor's digits, as in 18[50]
# Long dashes stay apart from the hyphen: 1901–05 is a range, 1901-05 a month.
_DASHES = str.maketrans("‐‑−‒—―’", "---–––'")


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in letters
        if unicodedata.category(letter) not in ("Mn", "Cf")
    )


MONTHS = {
    _plain(name): month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()
}


def roman_number(numeral: str) -> int:
    values = [_NUMERALS[letter] for letter in numeral if letter.isalpha()]
    return sum(-one if one < following else one for one, following in pairwise([*values, 0]))


def simplify(text: str) -> str:
    """Lower case, no accents, ASCII digits, single spaces, and eras written as bc and ad."""
    text = " ".join(_plain(text).translate(_DASHES).replace("_", " ").split())
    text = _BC_FIRST.sub(r"\1\2 bc", _SUPPLIED.sub("", text))
    text = "-" + text[1:] if re.fullmatch(r"–\d{1,3}", text) else text
    return " ".join(_AD.sub(" ad ", _BC.sub(" bc ", text)).split())
