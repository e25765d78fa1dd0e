import os
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings

from semchange_core.corpus.periods import PeriodRule
from semchange_core.study.study import Study
from semchange_core.vectors.settings import VectorSettings
from tests.sample import sample_table

ROOT = Path(__file__).parents[1]
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=80, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    os.environ["SEMCHANGE_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="session")
def make_study(tmp_path_factory):
    """Build a table's corpus by decade. Other stages are computed when a test asks for them."""
    folder, numbers = tmp_path_factory.mktemp("studies"), count()

    def make(table, **options):
        defaults = {
            "periods": PeriodRule(every=10),
            "vectors": VectorSettings(dimensions=24),
            "only": ["corpus"],
        }
        return Study.build(table, folder / f"study{next(numbers)}", **defaults | options)

    return make


@pytest.fixture(scope="session")
def study(make_study):
    """The sample corpus: 4 decades, 24 authors, 36,000 words. Tests must not alter it."""
    return make_study(sample_table())


@pytest.fixture(scope="session")
def corpus(study):
    return study.folder.corpus


@pytest.fixture(scope="session")
def command():
    """Run the command as a user would."""

    def run(*arguments, stdin=None):
        return subprocess.run(
            [sys.executable, "-m", "semchange_core.cli.main", *map(str, arguments)],
            cwd=ROOT,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run
