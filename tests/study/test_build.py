import errno
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from semchange_core.corpus import tokenised
from semchange_core.corpus.periods import PeriodRule
from semchange_core.corpus.tokeniser import Lexicon
from semchange_core.errors import SemchangeError, StudyError
from semchange_core.progress import listening
from semchange_core.storage.jobs import CANCELLED
from semchange_core.study.build import build_job, building
from semchange_core.study.life import LifeCycle
from semchange_core.study.plan import Plan
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study
from semchange_core.vectors.settings import VectorSettings
from tests.sample import passage, sample_table

TABLE = sample_table(paragraphs=6)
OPTIONS = {
    "periods": PeriodRule(every=20),
    "vectors": VectorSettings(dimensions=8, epochs=1),
    "only": ["corpus"],
    "jobs": 1,
}
# The process ends, with no chance to tidy up, just before the first file of that name appears.
KILLED_BUILD = """
import os, sys
from pathlib import Path
from semchange_core.cli.main import main
doomed = sys.argv.pop()
sys.addaudithook(lambda event, a: event == "os.rename" and Path(a[1]).match(doomed) and os._exit(9))
main()
"""


def build(source, out, **options):
    return Study.build(source, out, **OPTIONS | options)


def contents(path):
    files = (file for file in path.rglob("*") if file.is_file() and file.parent.name != "jobs")
    return {file.relative_to(path): file.read_bytes() for file in files}


def killed_build(source, out, doomed):
    options = "--every 20 --dimensions 8 --epochs 1 --only vectors --jobs 1 --overwrite"
    command = [
        sys.executable,
        "-c",
        KILLED_BUILD,
        "build",
        source,
        "--out",
        out,
        *options.split(),
        doomed,
    ]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], check=False).returncode == 9


@pytest.fixture
def source(tmp_path):
    TABLE.to_csv(path := tmp_path / "texts.csv", index=False)
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "study"


def test_a_build_killed_again_and_again_ends_as_an_undisturbed_one(source, out, tmp_path):
    killed_build(source, out, "input")
    with pytest.raises(StudyError, match="has not finished"):
        Study.open(out)
    killed_build(source, out, "results/*")
    assert Study.open(out).periods == ("1900–1919", "1920–1939")

    steps = []
    with listening(lambda progress: steps.append(progress.label)):
        resumed = build(source, out, only=["vectors"])
    assert "Reading the texts" not in steps
    whole = build(source, tmp_path / "other" / "study", only=["vectors"])
    assert contents(resumed.folder.path) == contents(whole.folder.path)


def test_a_full_disk_is_a_message_and_harms_nothing(source, out, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    build(source, out, periods=PeriodRule(every=10))
    before = contents(out)
    with monkeypatch.context() as disk, pytest.raises(StudyError, match="No space left"):
        disk.setattr(np, "save", full)
        build(source, out, overwrite=True)
    assert contents(out) == before
    assert len(build(source, out, overwrite=True).periods) == 2


def test_a_study_that_is_being_built_is_not_built_renamed_or_deleted(source, out, command):
    build(source, out)
    before = contents(out)
    with building(out):
        second = command("build", source, "--out", out, "--overwrite")
        for change in (lambda: LifeCycle(out).rename("New"), LifeCycle(out).delete):
            with pytest.raises(StudyError, match="Another build"):
                change()
        assert build_job(out).running
    assert (second.returncode, "Another build" in second.stderr) == (2, True)
    assert contents(out) == before


@pytest.mark.parametrize("name", ["thesis.txt", "study.json", "jobs/build.sh", "jobs/a/b.txt"])
def test_a_folder_that_is_not_a_study_is_never_touched(source, out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text("{}")
    for change in (lambda: build(source, out, overwrite=True), LifeCycle(out).delete):
        with pytest.raises(StudyError, match="not a study"):
            change()
    assert [path for path in out.rglob("*") if path.is_file()] == [out / name]


def test_a_file_is_never_replaced(source):
    with pytest.raises(StudyError, match="not a study"):
        build(source, source, overwrite=True)


def test_a_study_is_replaced_only_when_told_and_keeps_its_notes(source, out):
    build(source, out)
    (out / "notes.json").write_text("{}")
    before = contents(out)
    build(source, out)
    for other in ({"source": TABLE[1:]}, {"source": source, "seed": 1}):
        with pytest.raises(StudyError, match="overwrite"):
            build(out=out, **other)
    assert contents(out) == before
    assert build_job(out).failure is None
    assert len(build(TABLE[1:], out, overwrite=True).folder.corpus.documents) == len(TABLE) - 1
    assert (out / "notes.json").exists()


def test_a_study_inside_its_source_is_not_read_as_texts(source):
    for _ in range(2):
        study = build(source.parent, source.parent / "study")
    assert pd.read_parquet(study.folder.input / "skipped.parquet").empty


def test_a_newer_study_is_named_as_such(source, out):
    build(source, out)
    (out / "study.json").write_text(json.dumps({"format": 2}))
    for use in (lambda: Study.open(out), lambda: build(source, out)):
        with pytest.raises(StudyError, match="format 2, which is newer"):
            use()


def test_a_study_of_format_1_always_opens(out, tmp_path):
    """The fixture is never rebuilt: it stands for the studies that users have kept."""
    study = Study.open(shutil.copytree(Path(__file__).parent / "format-1", out))
    corpus = study.folder.corpus
    assert (study.name, study.periods) == ("Letters", ("1821–1899", "1900–1969"))
    assert corpus.text(*corpus.bounds[:2]).startswith("The post came late again, and the coach")
    assert len(corpus.positions(corpus.word_id("Coach"))) == 3
    assert corpus.column("place")[1] == "Orléans"
    assert "Little text" in [finding.title for finding in study.health()]
    assert len(build(out, tmp_path / "again", periods=PeriodRule(every=50)).periods) == 4


def test_the_number_of_jobs_changes_no_byte(source, tmp_path, monkeypatch):
    monkeypatch.setattr(tokenised, "BATCH_CHARACTERS", 10_000)
    studies = [
        build(source, tmp_path / str(jobs) / "study", jobs=jobs, only=["change", "vectors"])
        for jobs in (1, 2)
    ]
    assert contents(studies[0].folder.path) == contents(studies[1].folder.path)


def test_a_study_is_rebuilt_from_its_own_texts_and_keeps_its_lists(source, out, tmp_path):
    build(source, out)
    source.unlink()
    lexicon = Lexicon(merge=(("plane", "cloud"),), phrases=("of the",), exclude=("and",))
    build(out, out, lexicon=lexicon, overwrite=True)
    corpus = Study.open(shutil.move(out, tmp_path / "moved")).folder.corpus
    assert corpus.words[corpus.word_id("Cloud")] == "plane"
    assert corpus.words[corpus.word_id("Of the")] == "of_the"
    assert not corpus.is_term[corpus.word_id("and")]
    assert corpus.text(*corpus.bounds[:2]) == TABLE["text"][0]


def test_a_background_build_can_be_cancelled(source, out):
    job = LifeCycle(out).start(Plan(Settings(), (str(source),)))
    assert job.running
    job.cancel()
    while job.running:
        time.sleep(0.05)
    assert job.failure == CANCELLED
    assert build(source, out).periods


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (TABLE[["text"]], {}, "No column of .* holds dates"),
        (TABLE.assign(year="soon"), {}, "cannot be read"),
        (TABLE.assign(year=1900), {}, "one period"),
        (TABLE, {"periods": PeriodRule(edges=(1920, 1990))}, "would be empty"),
        (TABLE.assign(text="… !"), {}, "no words"),
        (TABLE, {"lexicon": Lexicon("xx")}, "no lemmatiser"),
        (TABLE, {"only": ["everything"]}, "no stage"),
        (TABLE, {"jobs": 0}, "1 or more"),
    ],
)
def test_bad_input_is_one_message_and_leaves_no_folder(out, table, options, message):
    with pytest.raises(SemchangeError, match=message):
        build(table, out, **options)
    assert not out.exists()


def test_a_dater_trained_beside_the_vectors_is_the_same(tmp_path, monkeypatch):
    table = sample_table(paragraphs=6)
    alone = Study.build(table, tmp_path / "alone", jobs=1)
    monkeypatch.setattr("semchange_core.study.build._WORTH_A_HEAD_START", 0)
    beside = Study.build(table, tmp_path / "beside", jobs=2)
    assert list(beside.folder.data.glob("results/dating_trained*"))
    dated = [study.date_many([passage(1900), passage(1930)]) for study in (alone, beside)]
    pd.testing.assert_frame_equal(*dated, check_exact=True)
