import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest

from semchange_core import Lexicon, PeriodRule, ReadOptions, Study
from semchange_core.errors import InputError, StudyError
from semchange_core.storage import checks
from semchange_core.study import home
from semchange_core.study.life import LifeCycle
from semchange_core.study.notes import Note
from tests.sample import sample_table

TABLE = sample_table(paragraphs=2)
FIXTURES = Path(__file__).parent


def build(source, out, **options):
    return Study.build(source, out, only=["corpus"], **options)


def zero_half(file):
    with file.open("r+b") as stream:
        size = file.stat().st_size
        start = size // 2 if size > 400 else max(size - 24, 0)  # past the header of a tiny array
        stream.seek(start)
        stream.write(bytes(size - start))


def test_added_texts_give_the_study_of_all_the_texts(make_study):
    lexicon = Lexicon(merge=(("plane", "cloud"),))
    first = make_study(TABLE[:30], lexicon=lexicon)
    first.notes.change("plane", text="Mine")
    added = first.add(TABLE[20:].rename(columns={"genre": "Genre"}), only=["corpus"])
    whole = make_study(TABLE, lexicon=lexicon)
    for name in ("documents", "metadata", "vocabulary"):
        tables = [getattr(study.folder.corpus, name) for study in (added, whole)]
        if name == "documents":  # works are numbered in the order of reading
            tables = [table.assign(work=pd.factorize(table["work"])[0]) for table in tables]
        pd.testing.assert_frame_equal(*tables)
    assert (added.folder.corpus.tokens == whole.folder.corpus.tokens).all()
    assert added.notes.read() == {"plane": Note(text="Mine")}
    told = "Added 18 texts from “data frame”. Texts that the study already held: 10."
    assert told in added.contents.reading_notes()
    with pytest.raises(InputError, match="already holds every text"):
        added.add(TABLE[:3])
    assert added.life.plan is None


def test_added_texts_are_read_with_the_chosen_columns_where_they_have_them(make_study):
    table = TABLE.assign(written=TABLE["year"] - 100)
    study = make_study(table[:24], read=ReadOptions(date="written"))
    study = study.add(table[24:36], only=["corpus"]).add(TABLE[36:], only=["corpus"])
    assert [period[:4] for period in study.periods] == ["1800", "1810", "1820", "1930"]


def test_a_copy_has_all_of_the_users_work_and_leaves_the_targets_own(make_study):
    study, other = make_study(TABLE), make_study(TABLE[1:])
    study.notes.change("plane", starred=True)
    other.notes.change("cloud", text="Theirs")
    key = study.uploads.keep("a word list")
    (study.path / "meaning").mkdir()
    with closing(sqlite3.connect(study.path / "meaning" / "read.db")) as database, database:
        database.execute("CREATE TABLE uses AS SELECT 7 AS key")
    copy = build(study.path, other.path, overwrite=True)
    assert copy.notes.read() == {"plane": Note(True), "cloud": Note(text="Theirs")}
    assert copy.uploads.read(key) == "a word list"
    with closing(sqlite3.connect(copy.path / "meaning" / "read.db")) as database:
        assert database.execute("SELECT key FROM uses").fetchall() == [(7,)]


def test_a_note_follows_its_spelling_into_a_merged_word_and_back(make_study):
    path = make_study(TABLE).path
    Study.open(path).notes.change("cloud", text="Mine")
    merged = build(path, path, lexicon=Lexicon(merge=(("plane", "cloud"),)), overwrite=True)
    assert merged.notes.on("plane") == {"plane": Note(), "cloud": Note(text="Mine")}
    assert build(path, path, lexicon=Lexicon(), overwrite=True).notes.on("plane") == {
        "plane": Note()
    }


def test_notes_typed_in_two_tabs_are_both_kept(make_study):
    notes = make_study(TABLE).notes
    notes.change("plane", seen="", text="First")
    notes.change("plane", seen="", text="Second")
    assert notes.read()["plane"].text == "First\n\nSecond"


@pytest.mark.parametrize("others", [[], ["chapter.docx"]])
def test_deleting_leaves_the_users_files_and_no_ghost(tmp_path, monkeypatch, others):
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path))
    study = build(TABLE, tmp_path / "study")
    study.notes.change("plane", starred=True)
    study.uploads.keep("words")
    for name in others:
        (study.path / name).write_text("Mine")
    assert study.life.other_files() == others
    study.life.delete()
    for in_another_tab in (lambda: study.notes.change("cloud", starred=True), study.health):
        with pytest.raises(StudyError, match="deleted"):
            in_another_tab()
    assert [path.name for path in tmp_path.rglob("*")] == (["study", *others] if others else [])
    assert home.list_studies() == []


def test_a_study_is_found_by_the_name_that_the_dashboard_shows(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path))
    for folder in ("a", "b"):
        shutil.copytree(FIXTURES / "format-1", tmp_path / folder)
    with pytest.raises(StudyError, match="Several studies are called"):
        Study.open("Letters")
    LifeCycle(tmp_path / "b").rename("Letters, 1821/1969")
    assert Study.open("letters, 1821/1969").path == Study.open("b").path == tmp_path / "b"


@pytest.mark.parametrize("large", [False, True])
def test_any_damaged_input_is_named_and_overwriting_mends_it(tmp_path, monkeypatch, large):
    monkeypatch.setattr(checks, "ALWAYS_CHECKED", 0 if large else 10**9)
    study = build(TABLE[::6], tmp_path / "study", periods=PeriodRule(every=20))
    study.notes.change("plane", starred=True)
    study.life.rename("Mine")
    for name in [*study.folder.manifest["files"], "../../study.json"]:
        assert study.notes.read() and (study.name == "Mine" or name != "../../study.json")
        zero_half(study.folder.input / name)
        with pytest.raises(StudyError, match="“study” is damaged"):
            Study.open(study.path)
        study = build(TABLE[::6], study.path, periods=PeriodRule(every=20), overwrite=True)
    assert len(list(study.path.glob("data-*"))) == 1


def test_large_input_that_is_untouched_is_not_read_again(make_study, monkeypatch):
    monkeypatch.setattr(checks, "ALWAYS_CHECKED", 0)
    path = make_study(TABLE).path
    monkeypatch.setattr(checks, "_passed", set())  # as in the next command
    monkeypatch.delattr(checks, "compare")
    assert Study.open(path).periods


@pytest.mark.parametrize(
    "file",
    [*sorted(FIXTURES.glob("format-1/*/input/*")), *FIXTURES.glob("format-1-imported/*/*/1.npy")],
    ids=lambda file: file.name,
)
def test_damage_is_also_found_in_a_study_without_checksums(tmp_path, file):
    copy = shutil.copytree(file.parents[2], tmp_path / "study")
    zero_half(copy / file.relative_to(file.parents[2]))
    with pytest.raises(StudyError, match="damaged"):
        Study.open(copy)


def test_a_damaged_result_is_computed_again(study, tmp_path):
    expected = study.rank().table
    copy = shutil.copytree(study.path, tmp_path / "copy")
    for file in copy.glob("*/results/change_*/*.npy"):
        zero_half(file)
    pd.testing.assert_frame_equal(Study.open(copy).rank().table, expected)
    assert Study.open(copy).word("plane").company.equals(study.word("plane").company)
