"""Columns, joins and several tables at once. A guess that could be wrong is a question."""

import json

import pytest

from semchange_core.corpus.readers import ReadOptions, open_source
from semchange_core.corpus.readers.files import in_memory
from semchange_core.errors import SemchangeError
from tests.corpus.readers.samples import MILL, ROAD, xlsx, zipped

CITED = "Lee A., A long study of mills and of roads, (1990) Studies, 4, pp. 1-9; " * 5


def described(documents):
    return [(d.text, d.date.first_year, d.author) for d in documents]


@pytest.mark.parametrize(
    "table",
    [
        f'Authors,Title,Year,Abstract,References\nAnn Lee,{ROAD},1850,{MILL},"{CITED}"',
        f'year,writer,said,sources\n1850,Ann Lee,{MILL},"{CITED}"',
        f"year,speaker,speaker_name,content\n1850,p-17,Ann Lee,{MILL}",
        f"year,member_id,member_name,party_name,speech\n1850,17,Ann Lee,Whig,{MILL}",
    ],
)
def test_the_text_is_the_prose_and_the_author_a_name(read, table):
    documents, source = read({"a.csv": table})
    assert (described(documents), source.doubts) == ([(MILL, 1850, "Ann Lee")], [])


def test_two_columns_of_prose_are_a_question(read, tmp_path):
    files = {"a.csv": f"year,asked,answered\n1850,{MILL},{ROAD}"}
    assert read(files, text="asked")[0][0].text == MILL
    source = open_source(tmp_path / "corpus")
    with pytest.raises(SemchangeError, match="Which column"):
        list(source.documents())
    assert (source.doubts[0].guess, source.doubts[0].choices) == (None, ("answered", "asked"))


def test_titles_and_word_counts_are_no_texts(read):
    record = {"title": MILL, "year": 1850}
    with pytest.raises(SemchangeError, match="seems to hold texts"):
        read({"a.jsonl": json.dumps(record)})
    with pytest.raises(SemchangeError, match="only word counts"):
        read({"a.json": json.dumps(record | {"unigramCount": {"a": 2, "b": 1}}, indent=1)})


def test_a_removed_post_is_skipped_by_its_row(read):
    documents, source = read({"a.csv": f"year,selftext\n1850,[deleted]\n1851,{MILL}"})
    assert [d.where for d in documents] == ["a.csv, line 3"]
    assert [skip.where for skip in source.skipped] == ["a.csv, line 2"]


META = (
    "Text_ID\tID\tTitle\tDate\tBody\tSpeaker_name\n"
    "day\tday.u2\tMinutes of the lower house of the assembly\t1920-05-04\tLower house\tBo\n"
    "day\tday.u1\tMinutes of the lower house of the assembly\t1850-05-04\tLower house\tAnn\n"
)


def conllu(key, text):
    tokens = "".join(f"{n}\t{word}\t_\n" for n, word in enumerate(text.split(), 1))
    return f"# newdoc id = {key}\n{tokens}\n"


@pytest.mark.parametrize(
    "files",
    [
        {"day.txt": f"day.u1\t{MILL} [[Cheers]]\nday.u2\t{ROAD}\n", "day-meta.tsv": META},
        {"day.conllu": conllu("day.u1", MILL) + conllu("day.u2", ROAD), "day-meta.tsv": META},
        {
            "speeches.txt": f"speech_id|speech\n1|{MILL}\n2|{ROAD}\n",
            "about.csv": "speech_id,year,speaker\n2,1920,Bo\n1,1850,Ann\n",
        },
    ],
    ids=["lines", "conllu", "tables"],
)
def test_metadata_is_joined_by_id(read, files):
    documents, source = read(files)
    assert described(documents) == [(MILL, 1850, "Ann"), (ROAD, 1920, "Bo")]
    assert source.skipped == []
    assert {"ID", "speech_id"} & set(documents[0].metadata)


def test_running_numbers_of_another_kind_join_nothing(read):
    files = {"a 1850.csv": f"id,text\n1,{MILL}\n", "b.csv": "place_id,year\n1,1200\n"}
    assert described(read(files)[0]) == [(MILL, 1850, None)]


MIXED = {
    "letters.zip": zipped({"1850.txt": MILL, "1851.txt": MILL}),
    "b.csv": f"date,Printed,text\n1920,1930,{ROAD}\n",
}


@pytest.mark.parametrize(
    "options", [{"date": "printed"}, {"parts": (("B.csv", "date", "Printed"),)}]
)
def test_a_table_is_corrected_apart_from_the_text_files(read, options):
    documents, source = read(MIXED, **options)
    assert sorted(d.date.first_year for d in documents) == [1850, 1851, 1930]
    assert {part.name: part.columns["date"] for part in source.parts} == {
        "b.csv": "Printed",
        "text files": "date",
    }


@pytest.mark.parametrize("options", [{"date": "prnted"}, {"parts": (("c.csv", "date", "date"),)}])
def test_a_correction_that_fits_no_table_is_refused(read, options):
    with pytest.raises(SemchangeError, match="There is no"):
        read(MIXED, **options)


def test_each_text_of_a_dropped_table_is_counted(read):
    _, source = read({"1850.txt": MILL, "b.csv": "text,place\n" + f"{ROAD},York\n" * 58})
    assert [skip.where for skip in source.skipped] == [f"b.csv, line {n}" for n in range(2, 60)]


def test_options_stored_by_the_first_release_still_load():
    names = "text date author period metadata encoding sheet lemmas day_first"
    assert ReadOptions(**dict.fromkeys(names.split())) == ReadOptions()


def undated(name, content):
    file = in_memory(name, content.encode() if isinstance(content, str) else content)
    return list(open_source([file], undated=True).documents())


def test_texts_to_be_dated_keep_every_row_and_cell():
    table = f"mark,text,year written,year printed\nA,{MILL},1600,1850\nB,,1610,1900\n"
    first, second = undated("a.csv", table)
    assert (first.text, first.date, second.text) == (MILL, None, "")
    assert list(first.metadata.values()) == ["A", MILL, "1600", "1850"]
    assert [d.text for d in undated("a.txt", MILL)] == [MILL]


PASSAGES = [f"Yes, sir, {MILL}", f"No; {ROAD}", f"{ROAD} Well, well."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "\n".join(PASSAGES)),
        ("a.csv", "\n".join(["text", *PASSAGES])),
        ("a.csv", "\n".join(f'"{text}"' for text in PASSAGES)),
        ("a.csv", "\n".join(f'{key},"{text}"' for key, text in zip("abc", PASSAGES, strict=True))),
        ("a.xlsx", xlsx([[text] for text in PASSAGES])),
    ],
    ids=["bare", "headed", "quoted", "with ids", "sheet"],
)
def test_a_first_row_of_prose_is_no_header(name, content):
    assert [d.text for d in undated(name, content)] == PASSAGES
