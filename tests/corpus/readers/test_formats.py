"""Every format gives the same two texts, and only their authors' words."""

import json
import re
from datetime import datetime

import pandas as pd
import pytest

from semchange_core.corpus.document import Date
from semchange_core.errors import InputError
from tests.corpus.readers.samples import MILL, ROAD, docx, ods, ods_row, pdf, tei, xls, xlsx

TEXTS = {1850: MILL, 1920: ROAD}
ROWS = [["year", "text"], *map(list, TEXTS.items())]


def each(name, write):
    return {name.format(year): write(text) for year, text in TEXTS.items()}


def joined(template, write=str):
    return "".join(template.format(year=year, text=write(text)) for year, text in TEXTS.items())


def tagged(line):
    def write(text):
        words = re.findall(r"\w+|\.", text)
        return "".join(line.format(word=word, lemma=word.lower()) for word in words)

    return write


def alto(text):
    words = "".join(f'<String CONTENT="{word}"/><SP/>' for word in text.split())
    margin = '<TopMargin><String CONTENT="12"/></TopMargin>'
    return f"<alto>{margin}<PrintSpace><TextLine>{words}</TextLine></PrintSpace></alto>"


NEXIS = (
    "  {year} of 2 DOCUMENTS\n\n  The Post\n\n  May 4, {year} Friday\n\nA headline\n\n"
    "BYLINE: By Ann Lee\n\nLENGTH: 11 words\n\n{text}\n\nLOAD-DATE: May 9, 2001\n\nCopyright 2001\n"
)
NEXIS_UNI = (
    "A headline|The Post|May 4, {year} Friday|Copyright 2001|Length: 11 words|Byline: Ann Lee|"
    "Body|{text}|Load-Date: May 9, 2001|End of Document|"
)
EBOOK = (
    "Free for all.\nRelease Date: May 3, 2004 [EBook #1661]\n\n"
    "*** START OF THIS PROJECT GUTENBERG EBOOK A TALE ***\n\nProduced by a volunteer\n\n{}\n\n"
    "End of Project Gutenberg's A Tale\n*** END OF THIS PROJECT GUTENBERG EBOOK ***\nDonations."
)
PAGE = "<title>T</title><nav>Home</nav><script>x()</script><p>{}<footer>Contact</footer>"
FORMATS = {
    "ods": {"a.ods": ods(ROWS, ods_row([], 1024, 1_048_000))},
    "xls": {"a.xls": xls(ROWS)},
    "markdown": each("{}.md", str),
    "word online": each("{}.docx", lambda text: docx([text], "word/document2.xml")),
    "pdf": each("{}.pdf", lambda text: pdf([text])),
    "rtf": each("{}.rtf", lambda text: r"{\rtf1\ansi{\fonttbl{\f0 Times;}}\b " + text + r"\par}"),
    "html in cells": {"a.csv": "year,text\n" + joined("{year},<p>{text}</p>\n")},
    "html": each("{}.html", PAGE.format),
    "alto": each("sn8303/{}/05/01/ed-1/seq-1/ocr.xml", alto),
    "vertical": {
        "a.vrt": joined('<text year="{year}">\n<s>\n{text}</s>\n</text>\n', tagged("{word}\tNN\n"))
    },
    "word, lemma, tag": each("fic_{}.txt", tagged("7001\t12\t{word}\t{lemma}\tnn1\n")),
    "slashes": each("{}.txt", tagged("{word}/nn ")),
    "ris": {"a 2024.ris": joined("TY  - JOUR\nAB  - {text}\nPY  - {year}///\nER  - \n\n")[:-8]},
    "web of science": {
        "a 2024.txt": "\ufeffFN Export\nVR 1.0\n" + joined("PT J\nAB {text}\nPY {year}\nER\n\n")
    },
    "web of science, tabs": {
        "a.txt": "PT\tAU\tTI\tAB\tCR\tPY\tAR\n"
        + joined("J\tLee, A\tA note\t{text}\t" + "Lee A, 1800, V1; " * 20 + "\t{year}\t8\n")
    },
    "nexis": {"export 2024.txt": "Request of 3 May 2024\n\n" + joined(NEXIS)},
    "nexis uni": {"export 2024.docx": docx(joined(NEXIS_UNI).split("|"))},
    "proquest": {
        "export 2024.txt": joined(
            "Document 1 of 2\n\nA headline\n\nFull text: {text}\n\nSubject: Mills\n\n"
            "Publication date: May 4, {year}\n\n"
        )
    },
    "gutenberg": each("{}/1661-0.txt", EBOOK.format),
    "a newspaper's name": each("Evening-Post-{}.txt", str),
    "years in date cells": {"a.xlsx": xlsx(ROWS, "yyyy-mm-dd")},
    "days before 1900": {
        "a.xlsx": xlsx([["date", "text"], *([datetime(y, 1, 1), t] for y, t in TEXTS.items())])
    },
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_dated_words(read, name):
    documents, _ = read(FORMATS[name])
    found = {d.date.first_year: d.text.replace(" .", ".") for d in documents}
    assert (found, len(documents)) == (TEXTS, 2)


@pytest.mark.parametrize("name", ["nexis", "nexis uni"])
def test_an_articles_head_describes_it_and_the_division_is_a_question(read, name):
    (first, _), source = read(FORMATS[name])
    assert (first.author, first.title, first.date.day) == ("Ann Lee", "A headline", 4)
    assert first.metadata["source"] == "The Post"
    assert [question.option for question in source.doubts] == ["divide"]
    assert len(read(FORMATS[name], divide="none")[0]) == 1


@pytest.mark.parametrize(
    ("template", "line"),
    [
        ("Post, 3 May {year}\n\n{text}\n\n", "Post, 3 May 1850"),
        ("== No. {year} ==\nDate: {year}\n{text}\n", "== No. 1 =="),
        ("Date: {year}\n{text}\n* * *\n", "* * *"),
    ],
)
def test_a_file_is_divided_at_the_line_that_the_user_names(read, template, line):
    files = {"articles.txt": joined(template)}
    assert {d.date.first_year: d.text for d in read(files, divide=line)[0]} == TEXTS
    with pytest.raises(InputError, match="has a line like"):
        read(files, divide="Next article")


def test_dated_lines_are_offered_as_dividers(read):
    documents, source = read({"diary 1850.txt": joined("3 May {year}\n\n{text}\n\n")})
    assert (len(documents), source.doubts[0].choices) == (1, ("3 May 1850", "none"))


@pytest.mark.parametrize("name", ["1850.txt", "a.jsonl"])
def test_an_ebook_opens_with_its_authors_first_words(read, name):
    front = "[Illustration]\n\nA TALE\n\nOF MILLS.\n\nBy Ann Lee\n\n"
    book = "Title: A Tale of Mills\nAuthor: Ann Lee\n" + EBOOK.format(f"{front}{MILL}\n\nA tale")
    content = book if name == "1850.txt" else json.dumps({"year": 1850, "text": book})
    assert read({name: content})[0][0].text == f"{MILL}\n\nA tale"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("One<br>two<BR />three", "One\ntwo\nthree"),
        ("It <i>is</i> so.<p>M<sup>r</sup> Lee", "It is so.\n\nMr Lee"),
        ('See <a href="https://example.org/a">this</a> <img src="a.png">now', "See this now"),
        ("fil<i>us urb<em> <p>opuli <i>sic", None),
        ("if a<b and c>d, write <name>", None),
        ("Write &lt;b&gt;so&lt;/b&gt;", "Write <b>so</b>"),
    ],
)
def test_tags_amid_prose_go_and_an_editors_brackets_stay(read, cell, text):
    (document,), source = read({"a.jsonl": json.dumps({"year": 1850, "text": cell})})
    assert document.text == (text or cell)
    assert bool(source.notes) == bool(text)


def test_years_in_scientific_format_are_read_unless_rounded(read):
    cells = ["2.001E+03", "1,850E+03", "1.789000000000000000e+03", "1.85E+03", "1.1850E+07"]
    documents, source = read({"a.tsv": "year\ttext\n" + "".join(f"{c}\t{MILL}\n" for c in cells)})
    assert [document.date.first_year for document in documents] == [2001, 1850, 1789]
    assert ["has rounded it" in row.reason for row in source.skipped] == [True, True]


def test_an_ebooks_number_is_no_year(read):
    with pytest.raises(InputError, match="1661 is its ebook number"):
        read({"1661.txt": EBOOK.format(MILL)})


def test_lemmas_of_tagged_text(read):
    files = {"1850.vrt": "Mills\tNNS\tmill\nground\tVBD\tgrind\nrye\tNN\t<unknown>\n"}
    assert read(files, lemmas=True)[0][0].text == "mill grind rye"


def test_tagged_text_dated_by_two_attributes(read):
    files = {"a.vrt": '<text datefrom="18500101" dateto="18991231">\nmill\n</text>\n'}
    assert read(files)[0][0].date == Date(1850, 1899)


def test_a_pdf_loses_its_running_heads_and_a_scan_needs_ocr(read):
    pages = [
        ["The Miller", f"{word} har-", "bour and", word, word, "7"] for word in ("a", "b", "c")
    ]
    assert read({"1850.pdf": pdf(*pages)})[0][0].text.split()[:3] == ["a", "harbour", "and"]
    with pytest.raises(InputError, match="needs OCR"):
        read({"1850.pdf": pdf([], [])})


def test_alto_joins_broken_words(read):
    half = '<String CONTENT="{}" SUBS_TYPE="HypPart{}" SUBS_CONTENT="harbour"/>'
    lines = f"{half.format('har', 1)}<HYP/></TextLine><TextLine>{half.format('bour', 2)}"
    assert read({"1850.xml": f"<alto><TextLine>{lines}</TextLine></alto>"})[0][0].text == "harbour"


def test_days_that_could_be_years_are_a_question(read):
    files = FORMATS["years in date cells"]
    days = read(files)[1].doubts[0].choices[1]
    assert read(files, date=days)[0][0].date == Date(1905, 1905, 1, 23)


@pytest.mark.parametrize("unit", ["ms", "us", "ns"])
@pytest.mark.parametrize(
    "days", [("1600-03-04", "1850-01-01"), ("1969-12-31", "1970-01-01", "1970-03-01")]
)
def test_dates_as_pandas_writes_them_to_json(read, days, unit):
    ticks = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}[unit]
    seconds = pd.to_datetime(list(days)).as_unit("s").astype("int64").tolist()
    lines = "".join(f'{{"date": {second * ticks}, "text": "a"}}\n' for second in seconds)
    dates = [d.date for d in read({"a.jsonl": lines})[0]]
    assert tuple(f"{d.first_year}-{d.month:02}-{d.day:02}" for d in dates) == days


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("mills &amp;amp; roads &c; &#8212; https://example.org/a?b=1.", "mills & roads &c; — ."),
        ("We study mills. © 2020 The Press. All rights reserved.", "We study mills."),
        pytest.param("a" + " " * 5000 + "b", "a\n\nb", id="endless space"),
        ("见www.example.org/a各位", "见各位"),
        ("bri\xad dge \xad gar=\nden", "bridge  gar-\nden"),
    ],
)
def test_codes_addresses_and_soft_hyphens_are_no_words(read, written, kept):
    assert read({"1850.txt": written})[0][0].text == kept


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        ('<l><label type="milestone">verse 2</label>To m<gap extent="1 letter"> <desc>•</desc> '
         '</gap>asure co<gap/> a<gap extent="1 word"/>day</l>', "To m_asure … a day"),
        ('<p>gar-<lb break="no"/>\n den na<g ref="char:EOLhyphen"/>tural</p>', "garden natural"),
        ("<p>vn<choice>\n <orig>t</orig>\n <reg>d</reg>\n</choice>o it</p>", "vnto it"),
        ("<p><w>a</w><choice><sic>x</sic><corr><w>b</w></corr></choice></p>", "a b"),
        ("<p><app><rdg>one</rdg></app> <app><rdg>x</rdg><lem>two</lem></app></p>", "one two"),
        ('<p><w join="right">Sir</w>\n<pc>,</pc>\n<w>no</w></p>', "Sir, no"),
        ('<div type="edition" subtype="diplomatic">HORTVS</div><div type="edition"><head>Text'
         '</head>hortus</div><div type="translation">garden</div><div type="commentary">A</div>',
         "hortus"),
        ('<div type="commentary">His own</div>', "His own"),
    ],
)  # fmt: skip
def test_tei_gives_each_word_once_and_whole(read, body, kept):
    assert read({"1850.xml": tei(body=body)})[0][0].text == kept


@pytest.mark.parametrize(
    ("xml", "years"),
    [
        (tei('<msDesc><history><origin notBefore="1400" notAfter="1450"><place><event when="1200"/>'
             '</place></origin><provenance><date when="1420"/></provenance><acquisition>'
             '<date when="1430"/></acquisition></history></msDesc>'), (1400, 1450)),
        (tei("<bibl><date>1706 [1705]</date></bibl>"), (1705, 1706)),
        (tei("<bibl><date>1650 [i.e. 1680]</date></bibl>"), (1680, 1680)),
        (tei("<bibl><date>1921 (1964 reprint)</date></bibl>"), (1921, 1921)),
        ('<teiCorpus><teiHeader><fileDesc><sourceDesc><date when="1831"/></sourceDesc></fileDesc>'
         f"</teiHeader>{tei()}</teiCorpus>", (1831, 1831)),
        (tei().replace("</fileDesc>", '</fileDesc><profileDesc><settingDesc><date when="1831"/>'
                       "</settingDesc></profileDesc>"), (1831, 1831)),
    ],
    ids=["origin", "two years", "corrected", "reprint", "corpus", "setting"],
)  # fmt: skip
def test_tei_dates(read, xml, years):
    assert read({"a.xml": xml})[0][0].date == Date(*years)


def test_an_editors_print_dates_a_text_only_if_the_user_says_so(read):
    files = {"a.xml": tei("<bibl><editor>E. Ditor</editor><date>1893</date></bibl>")}
    with pytest.raises(InputError, match="1893, is that of an edition"):
        read(files)
    assert read(files, date="edition date")[0][0].date == Date(1893, 1893)


def test_a_tei_date_that_cannot_be_read_is_quoted(read):
    with pytest.raises(InputError, match="“in the reign of Anne” cannot be read"):
        read({"a.xml": tei("<bibl><date>in the reign of Anne</date></bibl>")})


def test_a_sitting_has_a_text_for_each_speech(read):
    body = f'<note>Chair</note><u who="#a"><seg>{MILL}</seg></u><u who="#b">{ROAD}</u>'
    people = '<listPerson><person xml:id="a"><persName>Ann Lee</persName></person></listPerson>'
    documents, _ = read({"2015.xml": tei(body=body), "x-listPerson.xml": people})
    assert [(d.author, d.text) for d in documents] == [("Ann Lee", MILL), ("b", ROAD)]
