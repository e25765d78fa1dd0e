"""Find which words changed meaning in dated texts, when and how, and date undated passages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from semchange_core.errors import SemchangeError

if TYPE_CHECKING:
    from semchange_core.change.question import Question
    from semchange_core.corpus.periods import PeriodRule
    from semchange_core.corpus.readers import ReadOptions
    from semchange_core.corpus.tokeniser import Lexicon
    from semchange_core.report.writing import write_report
    from semchange_core.study.study import Study
    from semchange_core.vectors.settings import VectorSettings

__all__ = [
    "Lexicon",
    "PeriodRule",
    "Question",
    "ReadOptions",
    "SemchangeError",
    "Study",
    "VectorSettings",
    "write_report",
]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `semchange --help` does not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "report.writing" if name == "write_report" else "study.study"
    return getattr(import_module(f"semchange_core.{module}"), name)
