"""What people call the columns of a corpus. In each list the likelier names come first."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_GLUED = re.compile(  # pubyear, speechdate, speakername, docid
    r"(?<=[a-z]{3})(?<!candi)(?<!man)(?<!con)(?=(?:year|date|text)$)"
    r"|(?:(?<=author)|(?<=speaker)|(?<=doc))(?=(?:name|id)$)"
)


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """fullText, Full_Text and meta.full-text alike end in the words “full text”."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    letters = _GLUED.sub(" ", unicodedata.normalize("NFKD", spaced.casefold()))
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _names(names: str) -> tuple[str, ...]:
    return tuple(plain_name(name) for name in names.split(","))


TEXT = _names(
    "text, full text, fulltext, texts, texte, texto, testo, tekst, текст, טקסט, النص, 文本, 正文, "
    "本文, κείμενο, content, contents, body, transcript, transcription, speech, article, passage, "
    "paragraph, sentence, document, message, tweet, "
    "selftext, inhalt, volltext, contenu, contenido, 内容"
)
YEAR = _names("year, jahr, année, año, ano, anno, jaar, år, rok, год, έτος, שנה, سنة, 年, 年份, yr")
CENTURY = _names("century, jahrhundert, siècle, siglo, secolo, eeuw, век")
DATE = (
    *_names("date, datum, fecha, data, dato, дата, תאריך, تاريخ, 日期, 日付, datetime"),
    *YEAR,
    *_names("timestamp, created, published, issued, written, pubdate, when, dating, time"),
    *_names("decade"),
    *CENTURY,
)
MONTH = _names("month, monat, mois, mes, mese, maand, месяц, 月")
DAY = _names("day, tag, jour, día, giorno, dag, день, 日")
START = _names("from, start, begin, first, earliest, min, not before, von")
END = _names("to, end, until, last, latest, max, not after, bis")
AUTHOR = _names(
    "author, authors, autor, auteur, autore, verfasser, författare, forfatter, автор, מחבר, 作者, "
    "著者, συγγραφέας, المؤلف, "
    "speaker, writer, creator, sender, orator, poet, president, byline, username, user, "
    "member, name"
)
TITLE = _names(
    "title, titel, titre, título, titolo, название, заголовок, 标题, headline, doc, doc id, docid, "
    "document id, text id"
)
PERIOD = _names("period, période, periodo, time period, период")
# Beside “date” or “year”, these words mean that it is not the date of the text.
OTHER_DATES = _names(
    "birth, born, death, died, accessed, access, retrieved, scraped, crawled, downloaded, "
    "modified, updated, added, digitised, digitized, scanned, exported, entered, collected, user"
)
NOT_DATES = _names(
    "id, no, nr, n, num, number, index, unnamed, words, tokens, count, length, page, pages, size"
)
ABOUT_TEXT = _names("translation, note, notes, comment, comments, summary, abstract, description")
ABSTRACT = _names("abstract, abstract note, zusammenfassung, resumen, résumé")
# These hold no author's prose, however long they are.
NOT_TEXT = _names(
    "title, titles, titel, titre, título, titolo, name, names, references, reference, citation, "
    "citations, bibliography, affiliation, affiliations, addresses, correspondence address, "
    "keywords, funding, acknowledgements, copyright, rights, licence, license, url, link"
)
ID = _names("id, identifier, key, uid, uuid, docid")
PERSON = _names("mp, deputy, senator, politician, person, artist, screen")  # authors beside “name”
# Web of Science names its columns by these tags.
WEB_OF_SCIENCE = {"text": "AB", "date": "PY", "author": "AU", "title": "TI"}
KNOWN = frozenset(
    (*TEXT, *DATE, *AUTHOR, *TITLE, *PERIOD, "file", "filename", "file name", "id", "abstract")
) | {tag.lower() for tag in WEB_OF_SCIENCE.values()}


def by_name(columns: Iterable[str], known: tuple[str, ...]) -> str | None:
    found = {plain_name(column.rpartition(".")[2]): column for column in reversed(list(columns))}
    return next((found[name] for name in known if name in found), None)


def has_word(column: str, words: Iterable[str]) -> bool:
    spaced = f" {plain_name(column)} "
    return any(f" {word} " in spaced for word in words)


def in_full(cell: str, column: str) -> str:
    """A bare number with the unit that its heading gives: 44 under “Year (BC)” is 44 BC."""
    unit = _unit(column)
    number = unit and re.fullmatch(r"(\d{1,4}|[IVX]{1,5})(?:\.0|st|nd|rd|th)?", cell.strip())
    if not number or (unit == "century" and number[1].isdecimal() and number[1][2:]):
        return cell
    return f"{number[1]} {unit}"


@lru_cache(maxsize=256)
def _unit(column: str) -> str:
    words = plain_name(column).replace("b c", "bc").split()
    units = {"century": CENTURY, "bc": ("bc", "bce"), "ah": ("ah", "hijri", "hijra")}
    found = [unit for unit, spellings in units.items() if set(words) & set(spellings)]
    # A column of both eras, “Year (BC/AD)”, tells them apart in its cells.
    return " ".join(unit for unit in found if unit == "century" or not {"ad", "ce"} & set(words))
