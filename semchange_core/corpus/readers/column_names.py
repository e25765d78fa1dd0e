"""What people call the columns of a corpus. In each list the likelier names come first."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def plain_name(name: str) -> str:
    """fullText, Full_Text and meta.full-text alike end in the words “full text”."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def _names(names: str) -> tuple[str, ...]:
    return tuple(plain_name(name) for name in names.split(","))


TEXT = _names(
    "text, full text, fulltext, texts, texte, texto, testo, tekst, текст, טקסט, النص, 文本, 正文, "
    "本文, content, contents, body, transcript, transcription, speech, article, passage, "
    "paragraph, sentence, document, message, tweet, inhalt, volltext, contenu, contenido, 内容"
)
YEAR = _names("year, jahr, année, año, ano, anno, jaar, år, rok, год, שנה, سنة, 年, 年份, yr")
DATE = (
    *_names("date, datum, fecha, data, dato, дата, תאריך, تاريخ, 日期, 日付, datetime"),
    *YEAR,
    *_names("timestamp, created, published, issued, written, pubdate, when, dating, time"),
    *_names("decade, century"),
)
MONTH = _names("month, monat, mois, mes, mese, maand, месяц, 月")
DAY = _names("day, tag, jour, día, giorno, dag, день, 日")
START = _names("from, start, begin, first, earliest, min, not before, von")
END = _names("to, end, until, last, latest, max, not after, bis")
AUTHOR = _names(
    "author, authors, autor, auteur, autore, verfasser, författare, forfatter, автор, מחבר, 作者, "
    "speaker, writer, creator, sender, orator, poet, president, byline, username, user, name"
)
TITLE = _names("title, titel, titre, título, titolo, название, заголовок, 标题, headline")
PERIOD = _names("period, période, periodo")
# Beside “date” or “year”, these words mean that it is not the date of the text.
OTHER_DATES = _names(
    "birth, born, death, died, accessed, access, retrieved, scraped, crawled, downloaded, "
    "modified, updated, added, digitised, digitized, scanned, exported, entered, collected, user"
)
KNOWN = frozenset((*TEXT, *DATE, *AUTHOR, *TITLE, *PERIOD, "file", "filename", "file name", "id"))
