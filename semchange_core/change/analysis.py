"""What a measure of uses stores, and the ranking in words that is made from it when asked for."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.change import flags
from semchange_core.change.question import Question
from semchange_core.change.ranking import SIGNIFICANT, Ranking, spelled_out
from semchange_core.change.significance import q_values
from semchange_core.change.units import MIN_UNITS, Units
from semchange_core.corpus.store import Corpus

_WIDESPREAD = "Topics and style move many words a little, so judge a word by its score, not by q."


@dataclass(frozen=True)
class Analysis:
    """Scores, with what is needed to show the evidence for any of their words."""

    scores: pd.DataFrame  # from `score_table`; fewest_uses is on a side, outside compounds
    lists: dict[str, pd.DataFrame]
    units: Units
    centres: Floats  # cells × dimensions: each one's mean use
    min_count: int

    @property
    def row(self) -> Any:
        """For the analysis of one term: its row as a ranking has it, or None without a score."""
        return next(spelled_out(self.scores).itertuples(), None) if len(self.scores) else None


def score_table(corpus: Corpus, units: Units, scores: pd.DataFrame, counts: Ints) -> pd.DataFrame:
    """`score_words`'s rows in words, highest score first. `counts` is by row and cell."""
    labels = np.array(corpus.periods, object)[units.periods]
    before = np.cumsum(counts, axis=1)[np.arange(len(scores)), scores["onset"] - 1]
    sure = 1 if units.testable else np.nan  # too few units give no honest interval either
    words = corpus.vocabulary["word"].array.take(scores["id"]) if "id" in scores else scores["word"]
    return pd.DataFrame(
        {
            "word": words,
            "score": scores["score"].astype(float),
            "low": scores["low"].astype(float) * sure,
            "high": scores["high"].astype(float) * sure,
            "p": scores["p"],
            "q": scores["q"],
            **({"shape": ""} if units.groups else _timing(scores, labels)),
            "count_from": before,
            "count_to": counts.sum(axis=1) - before,
            "fewest_uses": scores["fewest_uses"],
            "phrase": scores["phrase"].astype("str"),
            flags.COLUMNS["few sources"]: scores["few_units"],
            flags.COLUMNS["name"]: scores["name"],
            flags.COLUMNS["phrase"]: scores["phrase"] != "",
        }
    ).pipe(_in_order)


def joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Several of `score_table` as one, with q for all their words."""
    table = pd.concat(tables)
    return _in_order(table.assign(q=q_values(table["p"].to_numpy())))


def _in_order(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values(["score", "word"], ascending=[False, True], ignore_index=True)


def _timing(scores: pd.DataFrame, labels: Any) -> dict[str, Any]:
    shape = np.where(scores["gradual"], "gradual", "break") if len(labels) > 2 else ""
    periods = {name: labels[scores[name]] for name in ("onset", "onset_first", "onset_last")}
    return periods | {"shape": shape}


def as_ranking(corpus: Corpus, found: Analysis, question: Question, compared: str) -> Ranking:
    """`compared` fills the gap in “Compared … each word”."""
    table, units = found.scores.drop(columns="fewest_uses"), found.units
    labels = [corpus.periods[period] for period in units.periods]
    if units.groups:
        span = f"between {' and '.join(units.groups)} with date held constant, in " + (
            labels[0] if len(labels) == 1 else f"the periods from {labels[0]} to {labels[-1]}"
        )
    elif len(labels) == 2:
        span = f"in {labels[0]} with {labels[1]}"
    else:
        span = f"before and after its likeliest turning point, from {labels[0]} to {labels[-1]}"
    notes, selection = [], question.selection
    if empty := [label for label in selection.pair or corpus.periods if label not in labels]:
        notes.append(f"No text was left to compare in {', '.join(empty)}.")
    counted = corpus.under(selection.where).sources.counted
    if units.groups and (alone := (selection.texts(corpus) & counted & ~units.kept).sum()):
        notes.append(f"Texts left out because the other group has none of their time: {alone:,}.")
    if len(table) > 200 and (table["q"] < SIGNIFICANT).mean() > 0.25:
        notes.append(_WIDESPREAD)
    summary = f"Compared {compared} each word {span}. {units.description}"
    typical = float(table["score"].median())
    return Ranking(question, table, summary, notes, _verdict(table, units), typical, found.lists)


def _verdict(table: pd.DataFrame, units: Units) -> str:
    if not units.testable:
        return (
            f"These scores are untested: with fewer than {MIN_UNITS} authors or texts on a side, "
            f"{'a difference between groups' if units.groups else 'change over time'} cannot be "
            "told from differences between writers. Treat the list as leads, not findings."
        )
    passed = int((table["q"] < SIGNIFICANT).sum())
    if not passed:
        return (
            f"None of the {len(table):,} words compared passes the test against chance "
            f"(q < {SIGNIFICANT}), so the highest scores are leads, not findings."
        )
    return (
        f"{passed:,} of {len(table):,} words {'differ' if units.groups else 'changed'} more than "
        f"chance would explain (q < {SIGNIFICANT})."
    )
