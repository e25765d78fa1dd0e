import csv
import gzip
import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from semchange_core.corpus.document import Date
from semchange_core.corpus.readers import open_source
from semchange_core.errors import InputError

EXAMPLE = Path(__file__).parents[3] / "data" / "examples" / "letters.csv"
LETTERS = pd.read_csv(EXAMPLE)
DAYS = pd.to_datetime(LETTERS["date"])
EXPECTED = [
    (text, Date(day.year, day.year, day.month, day.day), author)
    for text, day, author in zip(LETTERS["text"], DAYS, LETTERS["author"], strict=True)
]
CSV = LETTERS.to_csv(index=False, lineterminator="\n")
PROSE = "a text that is long enough to be taken for one"


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def with_dates(spelling):
    return LETTERS.assign(date=DAYS.dt.strftime(spelling)).to_csv(index=False)


ROWS = [list(LETTERS.columns), *LETTERS.to_numpy().tolist()]
SAVED_AGAIN = {
    "plain.csv": CSV,
    "windows.csv": LETTERS.to_csv(index=False, sep=";", lineterminator="\r\n").encode("cp1252"),
    "excel.CSV": ("sep=;\n" + LETTERS.to_csv(index=False, sep=";")).encode("utf-8-sig"),
    "unicode.txt": LETTERS.to_csv(index=False, sep="\t").encode("utf-16"),
    "mac.csv": CSV.replace("\n", "\r"),
    "bars.csv": LETTERS.to_csv(index=False, sep="|", quoting=csv.QUOTE_ALL),
    "capitals.csv": LETTERS.rename(columns=lambda name: f" {name.upper()} ").to_csv(index=False),
    "german.csv": LETTERS.set_axis(["Datum", "Autor", "Ort", "Brief"], axis=1).to_csv(),
    "titled.csv": "Letters 1821-1969,,,\nDate,2024-01-05\n\n" + CSV.replace("\n", "\n,,,\n"),
    "day_first.csv": with_dates("%d/%m/%Y"),
    "month_first.csv": with_dates("%m/%d/%Y"),
    "words.csv": with_dates("%A, %B %d, %Y"),
    "split.csv": LETTERS.drop(columns="date")
    .assign(Year=DAYS.dt.year * 1.0, Month=DAYS.dt.month_name(), Day=DAYS.dt.day)
    .to_csv(index=False),
    "r.tsv": LETTERS.set_axis(range(1, 9)).to_csv(sep="\t").removeprefix("\t"),
    "packed.csv.gz": gzip.compress(CSV.encode()),
    "lines.jsonl": LETTERS.to_json(orient="records", lines=True),
    "lines.json": LETTERS.to_json(orient="records", lines=True, force_ascii=False),
    **{
        f"{o}.json": LETTERS.to_json(orient=o)
        for o in ("records", "columns", "index", "split", "table")
    },
    "lists.json": json.dumps(LETTERS.to_dict("list"), indent=1),
    "wrapped.json": json.dumps({"title": "Letters", "items": LETTERS.to_dict("records")}),
    "nested.jsonl": "\n".join(
        json.dumps({"text": row.pop("text"), "meta": row}) for row in LETTERS.to_dict("records")
    ),
    "unix.json": LETTERS.assign(date=DAYS.dt.as_unit("ms").astype("int64")).to_json(),
    "table.parquet": LETTERS.assign(date=DAYS).to_parquet(),
    "book.xlsx": workbook(About=[["Typed in 2020"]], Letters=[["My letters"], [], *ROWS]),
    "sheets.xlsx": workbook(One=ROWS[:4], Two=[ROWS[0], *ROWS[4:]]),
}


@pytest.mark.parametrize("name", SAVED_AGAIN)
def test_the_same_table_saved_another_way_is_the_same_corpus(read, name):
    documents, source = read({name: SAVED_AGAIN[name]})
    assert [(d.text, d.date, d.author) for d in documents] == EXPECTED
    assert source.skipped == []


def test_a_data_frame_keeps_its_other_columns():
    documents = list(open_source(LETTERS.assign(date=DAYS)).documents())
    assert [(d.text, d.date, d.author) for d in documents] == EXPECTED
    assert documents[1].metadata == {"date": "1834-11-02", "author": "Draper", "place": "Orléans"}


def test_the_demo_keeps_namesakes_apart():
    authors = {document.author for document in open_source("demo").documents()}
    assert {"John Adams", "John Quincy Adams", "George W. Bush", "George H.W. Bush"} <= authors


def test_every_skipped_row_has_its_line_and_reason(read):
    table = 'text,year\n"two\nlines",1850\nundated,\n,1851\nvague,soon\na,b,1852\nnull,1853\n'
    documents, source = read({"a.csv": table})
    assert [d.text for d in documents] == ["two\nlines", "null"]
    assert {skip.where: skip.reason for skip in source.skipped} == {
        "a.csv, line 4": "It has no date.",
        "a.csv, line 5": "It has no text.",
        "a.csv, line 6": "The date “soon” cannot be read.",
        "a.csv, line 7": "It has 3 cells for 2 columns. Put its text in quotes.",
    }


def test_a_stray_quotation_mark_swallows_no_rows(read):
    texts = ['"Never, she said', "plain", 'ever."', '"Yes" he said']
    table = "year\ttext\n" + "".join(f"185{n}\t{text}\n" for n, text in enumerate(texts))
    assert [d.text for d in read({"a.tsv": table})[0]] == texts


def test_a_text_file_can_be_a_table_without_a_header(read):
    lines = ["各位代表，现在报告工作\t" * 9 + "完", "过去一年，我们做了很多" * 20_000]
    documents, _ = read({"reports1954-2022.txt": f"2022\t{lines[0]}\n1954\t{lines[1]}\n"})
    assert [(d.date.first_year, d.text) for d in documents] == [(2022, lines[0]), (1954, lines[1])]


def test_an_encoding_is_found_far_into_the_file(read):
    table = "year,text\n" + f"1850,{PROSE}\n" * 9000 + "1851,Il a été très déçu à Orléans.\n"
    assert read({"a.csv": table.encode("cp1252")})[0][-1].text == "Il a été très déçu à Orléans."


def test_an_unknown_order_of_day_and_month_gives_only_the_year(read):
    files = {"a.csv": "date,text\n01/02/1850,a\n03/04/1851,b\n"}
    documents, source = read(files)
    assert documents[0].date == Date(1850, 1850)
    assert source.doubts[0].option == "day_first"
    assert read(files, day_first=True)[0][0].date == Date(1850, 1850, 2, 1)


@pytest.mark.parametrize(("other", "last"), [("1800s", 1799), ("1810s", 1709)])
def test_the_column_shows_whether_1700s_is_a_century(read, other, last):
    assert read({"a.csv": f"date,text\n1700s,a\n{other},b\n"})[0][0].date == Date(1700, last)


def test_columns_of_dates_that_disagree_need_a_choice(read):
    files = {"a.csv": "text,Year written,Year printed,Birth year\na,1600,1850,1570\n"}
    with pytest.raises(InputError, match="Which column"):
        read(files)
    assert read(files, date="YEAR WRITTEN")[0][0].date == Date(1600, 1600)


def test_an_unused_column_of_other_dates_is_pointed_out(read):
    _, source = read({"a.csv": "text,year,original year\na,1985,1600\n"})
    (question,) = source.doubts
    assert (question.guess, question.choices) == ("year", ("year", "original year"))
    assert "“original year”" in source.notes[0]


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("Century", "17", (1601, 1700)),
        ("siècle", "XVII", (1601, 1700)),
        ("Year (B.C.)", "44", (-44, -44)),
        ("Year (BC/AD)", "79", (79, 79)),
        ("century_bce", "5th", (-500, -401)),
    ],
)
def test_a_heading_gives_its_numbers_their_unit(read, heading, cell, expected):
    assert read({"a.csv": f"text,{heading}\na,{cell}\n"})[0][0].date == Date(*expected)


def test_codes_for_a_missing_year_are_not_years(read):
    cells = [1850, 1851, 1852, 1853, -1, -99, 999, 185]
    documents, source = read({"a.csv": "year,text\n" + "".join(f"{n},a\n" for n in cells)})
    assert [d.date.first_year for d in documents] == [1850, 1851, 1852, 1853, 185]
    assert len(source.skipped) == 3
    assert "slips" in source.notes[0]
    assert read({"a.csv": "year,text\n-99,a\n99,b\n400,c\n"})[1].skipped == []


def test_a_cell_that_names_a_genre_is_no_header(read):
    table = f"reign,kind,words\nTudor,letter,{PROSE}\nStuart,speech,{PROSE}\n"
    assert [d.period for d in read({"a.csv": table}, period="reign")[0]] == ["Tudor", "Stuart"]


def test_a_year_merged_across_rows_dates_each(read):
    book = openpyxl.Workbook()
    for row in (["year", "text"], [1850, "a"], [None, "b"], [None, "c"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(stream := io.BytesIO())
    documents, source = read({"a.xlsx": stream.getvalue()})
    assert [(d.text, d.date.first_year) for d in documents] == [("a", 1850), ("b", 1850)]
    assert [skip.where for skip in source.skipped] == ["a.xlsx, row 4"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "docid,pubyear,speakername,speechtext\n1900,1850,Miller,{0}\n1901,1851,B,{0}"),
        ("a.csv", "year,author,original,translation\n1850,Miller,{0},{0} and so on"),
        ("a.json", '[{{"year": 1850, "speeches": [{{"speaker": "Miller", "text": "{0}"}}]}}]'),
        ("a.jsonl", '{{"date": {{"year": 1850}}, "author": [{{"n": "Miller"}}], "text": "{0}"}}'),
    ],
)
def test_columns_that_could_be_mistaken(read, name, content):
    first = read({name: content.format(PROSE)})[0][0]
    assert (first.text, first.date, first.author) == (PROSE, Date(1850, 1850), "Miller")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "year,text\n1850,Yes, Sir\n1900,No"),
        ("a.csv", 'year, text\n1850, "Yes, Sir"\n1900, No'),
        ("lines 2024.txt", "1850 Yes, Sir\n\n1900: No"),
    ],
)
def test_loosely_separated_lines(read, name, content):
    documents, _ = read({name: content})
    assert [(d.date.first_year, d.text) for d in documents] == [(1850, "Yes, Sir"), (1900, "No")]


def test_two_columns_make_a_range(read):
    assert read({"a.csv": "text,year_from,year_to\na,1840,1860\n"})[0][0].date == Date(1840, 1860)


def test_a_period_column_is_used_unless_a_date_column_is_named(read):
    files = {"a.csv": "text,Period,year\na,early,1800\nb,,1900\nc,late,\n"}
    assert [d.period for d in read(files)[0]] == ["early", None, "late"]
    assert [d.period for d in read(files, date="year")[0]] == [None, None]
    assert read(files, period="period")[1].skipped[0].reason == "It has no period."


def test_json_keys_may_appear_late_and_a_broken_line_is_skipped(read):
    lines = ['{"text": "a", "period": 1}'] * 300 + ["{oops", '{"text": "\\ud83d", "year": 1900}']
    documents, source = read({"a.jsonl": "\n".join(lines)})
    assert (documents[-1].date, documents[-1].text) == (Date(1900, 1900), "\ufffd")
    assert [skip.where for skip in source.skipped] == ["a.jsonl, line 301"]


def test_placeholders_are_no_authors_and_spellings_are_one(read):
    names = ["J. Smith", "j.smith ", "Unknown", "[Auctor incertus]", "N/A", "Anon.", "?"]
    table = "year,text,author\n" + "".join(f"1850,a,{name}\n" for name in names)
    assert [d.author for d in read({"a.csv": table})[0]] == ["J. Smith"] * 2 + [None] * 5


def test_escapes_left_by_r_become_characters(read):
    assert read({"a.csv": "year,text\n1850,it<U+0092>s\n"})[0][0].text == "it’s"


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "", {}, "holds no texts"),
        ("a.csv", "year,text\n", {}, "holds no texts"),
        ("a.csv", f"text\n{PROSE}\n", {}, "date column"),
        ("a.csv", f"id,text\n1850,{PROSE}\n", {}, "date column"),
        ("a.csv", "date,text\n45123,a\n1850,b\n9000,c\n30000,d\n", {}, "day number"),
        ("a.csv", "year AH,text\n1200,a\n", {}, "cannot be read"),
        ("a.csv", f"shelf,text\n1001,{PROSE}\n1002,{PROSE}\n", {}, "date column"),
        ("a.csv", "year,code\n1850,x\n", {}, "text column"),
        ("a.csv", CSV, {"text": "body"}, "no column “body”.*date, author, place, text"),
        ("a.csv", CSV.encode("cp1252"), {"encoding": "utf-8"}, "right encoding"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-40], {}, "cannot be read"),
        ("a.json", '[{"text": ', {}, "not valid JSON"),
        ("a.xlsx", CSV, {}, "damaged"),
        ("a.parquet", CSV, {}, "not a Parquet"),
        ("a.pdf", "%PDF", {}, "cannot be read"),
        ("a.odp", "x", {}, "Save it as text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_cause(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read({name: content}, **options)


def test_the_digest_follows_the_bytes(read):
    digests = [read({"a.csv": table})[1].digest for table in (CSV, CSV + "\n", CSV)]
    assert digests[0] == digests[2] != digests[1]


def test_a_stray_cell_in_the_far_corner_is_refused(read):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["year", "text"])
    book.active.append([1850, PROSE])
    book.active["XFD1048576"] = "x"
    book.save(saved)
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read({"a.xlsx": saved.getvalue()})


def test_the_header_is_found_after_an_unnamed_index(read):
    with pytest.raises(InputError, match="column 1, text"):
        read({"a.csv": f",text\n0,{PROSE}\n1,{PROSE}\n"})


def test_tabs_inside_quoted_cells_do_not_pass_for_the_separator(tmp_path):
    lines = [f"{number}.\tThe assembly met, and spoke of peace at length." for number in range(9)]
    (path := tmp_path / "many.csv").write_text(
        "".join(f'{code},"{chr(10).join(lines)}"\n' for code in ("BGR", "CHL", "FRA"))
    )
    texts = [document.text for document in open_source(path, undated=True).documents()]
    assert [text.count("assembly") for text in texts] == [9, 9, 9]
