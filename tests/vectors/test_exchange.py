import pickle

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.readers import ReadOptions
from semchange_core.errors import InputError, StudyError, TooLittleTextError, WordError
from semchange_core.study.study import Study
from semchange_core.vectors.formats import write_word2vec
from tests.sample import sample_table
from tests.spaces import drifting

WORDS = ["null", "nan", "שלום", "well-known", *(f"w{number}" for number in range(56))]
MATRICES = [matrix.astype(np.float32) for matrix in drifting(words=60, periods=2)]


def by_gensim(suffix):
    def write(folder, year, matrix):
        vectors = KeyedVectors(matrix.shape[1])
        vectors.add_vectors(WORDS, matrix)
        vectors.save_word2vec_format(str(folder / f"sg_{year}{suffix}"), binary=".bin" in suffix)

    return write


def as_web_archive(folder, year, matrix):
    pd.DataFrame(matrix, WORDS).to_csv(folder / f"vectors_{year}.csv", header=False)
    (folder / "word_labels.csv").write_text("null,change\nnan,static\n")


def as_histwords(folder, year, matrix):
    np.save(folder / f"{year}-w.npy", matrix.astype(float))
    (folder / f"{year}-vocab.pkl").write_bytes(pickle.dumps(WORDS, protocol=0))


def written(tmp_path, write, matrices=MATRICES):
    (folder := tmp_path / "files").mkdir()
    for year, matrix in zip((990, 2000), matrices, strict=True):
        write(folder, year, matrix)
    return folder


FORMATS = [by_gensim(".txt"), by_gensim(".bin"), by_gensim(".txt.gz"), as_web_archive, as_histwords]


@pytest.mark.parametrize("write", FORMATS)
def test_each_format_imports_and_a_row_of_zeros_is_absent(tmp_path, write):
    later = MATRICES[1] * (np.arange(60) != 59)[:, None]
    study = Study.import_vectors(written(tmp_path, write, [MATRICES[0], later]), tmp_path / "study")
    assert study.periods == ("990", "2000")
    assert study.vectors(990).index_to_key == WORDS
    assert study.vectors(990).vectors == pytest.approx(MATRICES[0])
    assert set(study.rank().table["word"]) == set(WORDS[:-1])
    assert study.word_vectors("Well-known").periods == ["990", "2000"]


def test_an_imported_study_has_its_labels_and_says_what_needs_texts(tmp_path):
    study = Study.import_vectors(written(tmp_path, as_web_archive), tmp_path / "study")
    assert study.evaluate_change().changed == 1
    for ask in (
        lambda: study.rank("continuous"),
        lambda: study.rank(where={"genre": "letter"}),
        lambda: study.evaluate_change(plant=4),
    ):
        with pytest.raises(StudyError, match="needs the texts"):
            ask()


@pytest.mark.parametrize(
    ("write", "name", "damage", "message"),
    [
        (FORMATS[0], "sg_2000.txt", lambda data: data[:-30], "sg_2000.txt, line 61: .* cut short"),
        (FORMATS[0], "sg_2000.txt", lambda data: data[: data.index(b"w50")], "line 55: .* cut"),
        (FORMATS[1], "sg_2000.bin", lambda data: data[:-9], "sg_2000.bin, entry 60: .* cut short"),
        (
            as_web_archive,
            "vectors_990.csv",
            lambda data: data + b"x,1,2\n",
            "line 61: .* 2 numbers",
        ),
        (as_web_archive, "vectors_990.csv", lambda d: d + b"x,1,2,3,4,5,inf", "line 61: .* finite"),
        (as_web_archive, "vectors_2000.csv", lambda _: b"x,1,2\n", "2000.csv, line 1: .* 2 dim"),
        (as_histwords, "990-w.npy", lambda data: data[:-9], "990-w.npy is cut short"),
        (as_histwords, "990-vocab.pkl", lambda _: pickle.dumps(len, 0), "could run code"),
    ],
)
def test_a_damaged_file_is_named_with_its_line(tmp_path, write, name, damage, message):
    folder = written(tmp_path, write)
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(InputError, match=message):
        Study.import_vectors(folder, tmp_path / "study")
    assert not (tmp_path / "study").exists()


def test_periods_with_no_common_words_make_no_study(tmp_path):
    folder = written(tmp_path, as_web_archive)
    (folder / "vectors_990.csv").write_text("other,1,2,3,4,5,6\n")
    with pytest.raises(TooLittleTextError, match="0 common words"):
        Study.import_vectors(folder, tmp_path / "study")
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize(("binary", "k"), [(False, None), (True, "20%")])
def test_exported_vectors_load_in_gensim_aligned_and_with_the_same_neighbours(
    study, tmp_path, binary, k
):
    files = study.export(tmp_path / "out", binary=binary, k=k)["file"]
    loaded = [
        KeyedVectors.load_word2vec_format(tmp_path / "out" / name, binary=binary)
        for name in files[:4]
    ]
    for period, theirs in zip(study.periods, loaded, strict=True):
        ours = study.vectors(period).most_similar("plane")
        assert dict(theirs.most_similar("plane")) == pytest.approx(dict(ours), abs=1e-5)
    assert loaded[-1].similar_by_vector(loaded[0]["seaaa"])[0][0].startswith("sea")
    again = Study.import_vectors(tmp_path / "out", tmp_path / "again")
    assert again.periods == study.periods
    scores = [
        each.rank("procrustes", as_published=True).table["score"].to_numpy()
        for each in (again, study)
    ]
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)
    with pytest.raises(StudyError, match="left alone"):
        study.export(tmp_path / "out")


def test_a_failed_export_leaves_nothing_and_can_be_tried_again(study, tmp_path, monkeypatch):
    def full_disk(table):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(StudyError, match="No space left"):
        patch.setattr("semchange_core.study.vectors.exchange.to_csv", full_disk)
        study.export(tmp_path / "out")
    assert not any((tmp_path / "out").iterdir())
    assert all(
        (tmp_path / "out" / name).is_file() for name in study.export(tmp_path / "out")["file"]
    )


def test_rows_of_zeros_are_said_to_be_absent(tmp_path):
    (files := tmp_path / "files").mkdir()
    for period, matrix in enumerate(drifting(periods=3)):
        matrix[[20, 20 + (period == 1)]] = 0
        write_word2vec(files / f"{2000 + period}.txt", [f"w{i}" for i in range(300)], matrix)
    study = Study.import_vectors(files, tmp_path / "study")
    assert "absent from 2001" in study.word_vectors("w21").timing
    with pytest.raises(WordError, match="“w20” is absent"):
        study.word_vectors("w20")


def test_named_periods_export_under_safe_names_in_time_order(make_study, tmp_path):
    table = sample_table(authors=2).assign(
        era=lambda rows: np.where(rows["year"] < 1920, "old", "../new")
    )
    study = make_study(
        table, read=ReadOptions(period="era"), periods=PeriodRule(order=("../new", "old"))
    )
    assert study.export(tmp_path / "out")["file"][:2].tolist() == ["01-new.txt", "02-old.txt"]
