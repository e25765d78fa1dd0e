"""Each kind of build is stopped just before every file that it puts in place, and goes on."""

import errno
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from semchange_core.corpus.periods import PeriodRule
from semchange_core.errors import StudyError
from semchange_core.storage.jobs import Job
from semchange_core.study import drafts
from semchange_core.study.kept import Kept
from semchange_core.study.life import LifeCycle, State, go_on
from semchange_core.study.notes import Note
from semchange_core.study.plan import STAGES, record
from semchange_core.study.settings import Settings
from semchange_core.study.study import Study
from semchange_core.vectors.settings import VectorSettings
from tests.sample import sample_table
from tests.study.watching import contents, watching

TABLE = sample_table(paragraphs=6)
OLD = Settings(periods=PeriodRule(every=10), vectors=VectorSettings(dimensions=8, epochs=1))
NEW = replace(OLD, periods=PeriodRule(every=20))


class Killed(BaseException):
    pass


@pytest.fixture(scope="module")
def original(make_study):
    study = make_study(TABLE[4:], vectors=OLD.vectors)
    study.notes.change("plane", starred=True, text="Mine")
    with Kept(study.folder, "labels").editing() as labels:
        labels["u1"] = "aircraft"
    return study.path


@pytest.fixture
def planned(original, tmp_path, monkeypatch):
    """Ask for a build as the dashboard does, but leave the work to the test."""
    monkeypatch.setattr(Job, "start", lambda *arguments: None)

    def plan(kind, home, stages):
        monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / home))
        path = shutil.copytree(original, tmp_path / home / "old")
        if kind in ("copy", "replace"):
            out = path.with_name("copy") if kind == "copy" else None
            path = LifeCycle(path).start_rebuild(NEW, out).study
        else:
            draft = drafts.Draft.begin(kind, path if kind == "add" else None)
            (draft.folder / "files").mkdir()
            TABLE[: 4 if kind == "add" else None].to_csv(draft.folder / "files" / "texts.csv")
            draft.keep(NEW)
            path = draft.start_build("New" * (kind == "new"))
        record(replace(LifeCycle(path).plan, stages=stages), path)
        return LifeCycle(path)

    return plan


def stopped_once(life, how, seen):
    """Go on until a step that is new. Says whether there was one."""
    home, full = life.path.parent, []
    left = home.with_name("left")

    def stop(event, arguments):
        if (
            full
            and event == "open"
            and arguments[2] & os.O_CREAT
            and "lock" not in str(arguments[0])
        ):
            raise full[0]
        if event != "os.rename" or not Path(arguments[1]).is_relative_to(life.path):
            return
        step = re.sub(r"\.\w+\.partial", "", str(arguments[1]))
        step = step, life.has_input and Study.open(life.path).contents.digest, life.settings
        if full or step in seen or "jobs" in Path(arguments[1]).parts:
            return
        seen.append(step)
        if how == "full disk":
            full.append(OSError(errno.ENOSPC, "No space left on device"))
            raise full[0]
        shutil.copytree(home, left)  # as a process that cannot tidy up leaves it
        raise Killed

    try:
        with watching(stop):
            go_on(life.path)
    except Killed:
        shutil.rmtree(home)
        left.rename(home)
        if how == "cancel":
            life.job.cancel()
    except StudyError as error:
        assert "No space left" in str(error)
    else:
        return False
    return True


@pytest.mark.parametrize("how", ["cancel", "kill", "full disk"])
@pytest.mark.parametrize("kind", ["new", "copy", "replace", "add"])
def test_a_stopped_build_ends_as_an_undisturbed_one(planned, kind, how):
    # Once the texts are in place all kinds are alike, so each way to stop meets the rest once.
    whole = (kind, how) in (("new", "cancel"), ("copy", "full disk"), ("add", "kill"))
    stages = STAGES if whole else ("corpus",)
    undisturbed = planned(kind, "undisturbed", stages)
    go_on(undisturbed.path)

    life, seen = planned(kind, "disturbed", stages), []
    while stopped_once(life, how, seen):
        assert life.state is State.STOPPED
        if kind in ("replace", "add"):
            assert Study.open(life.path).notes.read()
    assert len(seen) >= (12 if whole else 4)
    assert life.state is State.READY
    assert contents(life.path) == contents(undisturbed.path)
    assert not list(life.path.parent.rglob("texts.csv"))

    study = Study.open(life.path)
    assert study.settings == (OLD if kind == "add" else NEW)
    assert study.contents.sizes()["texts"].sum() == (48 if kind in ("new", "add") else 44)
    if kind != "new":
        assert study.notes.read() == {"plane": Note(True, "Mine")}
        assert Kept(study.folder, "labels").read() == {"u1": "aircraft"}
