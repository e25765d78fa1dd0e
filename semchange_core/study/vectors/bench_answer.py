"""An evaluation in words and tables, as the command, the library and the Anchors page give it."""

from dataclasses import dataclass, field, replace

import pandas as pd

from semchange_core.errors import SettingError
from semchange_core.phrasing import for_notebook, some_of
from semchange_core.study.folder import StudyFolder
from semchange_core.study.ranking import METHODS
from semchange_core.study.vectors import bench
from semchange_core.study.vectors.bench import Known
from semchange_core.vectors.alignment.anchors import ALL_WORDS
from semchange_core.vectors.bench.answers import Answers
from semchange_core.vectors.bench.experiments import RUNS, TRAINING_WORDS
from semchange_core.vectors.bench.mu_rank import CHANCE, chance_margin
from semchange_core.vectors.bench.scorecard import Scorecard
from semchange_core.vectors.options import VectorOptions

METHOD_NAMES = {name: method.label for name, method in METHODS.items()} | {
    TRAINING_WORDS: "Training words"
}
_NAMED = 30  # missing words that a note spells out


@dataclass(frozen=True)
class BenchResult:
    """μ-ranks are in per cent: lower is better, and 50 is chance."""

    table: pd.DataFrame
    summary: str
    notes: list[str]
    words: int  # ranked
    changed: int  # of those, known to have changed
    missing: list[str]  # labelled words that are not ranked
    details: dict[str, pd.DataFrame] = field(default_factory=dict)

    @property
    def chance(self) -> tuple[float, float]:
        """Where a random ranking's μ-rank falls 19 times in 20."""
        return CHANCE - chance_margin(self.changed), CHANCE + chance_margin(self.changed)

    def _repr_html_(self) -> str:
        return for_notebook([self.summary, *self.notes], self.table)


def against_k(folder: StudyFolder, known: Known, asked: VectorOptions) -> BenchResult:
    """One protocol's methods at every k, said for the method and k asked for."""
    card, placed = bench.scorecard(folder, known, asked), bench.answers(folder, known, asked)
    rows = bench.at_k(card.table, asked.k).set_index("method")
    own = rows.loc["anchors" if asked.anchors else asked.method]
    changed, kind = len(placed.changed), "known" if known.plant is None else "planted"
    summary = (
        f"Among these {len(placed.ranked):,} words, the {changed:,} {kind} "
        f"change{'s have' if changed > 1 else ' has'} a μ-rank of {_with_interval(own)}; lower is "
        f"better, and 50 is chance.{_doubt(own, changed)} "
    )
    if asked.anchors:
        summary += f"Procrustes on all words gives {rows['overall']['procrustes']:.1f}."
    else:
        summary += _on_all_words(card, asked.method)
    answer = _answer(folder, known, asked, placed, card.table, summary, best_k=card.chosen)
    chosen = card.chosen[card.chosen["method"] == asked.method]
    return replace(answer, notes=[*_on_choosing(chosen), *answer.notes])


def side_by_side(
    folder: StudyFolder, known: Known, asked: VectorOptions, protocols: tuple[str, ...]
) -> BenchResult:
    every_k, notes = bench.side_by_side(folder, known, asked, protocols)
    cards = {p: bench.scorecard(folder, known, replace(asked, protocol=p)) for p in protocols}
    chosen = pd.concat(
        [card.chosen.assign(protocol=p) for p, card in cards.items()], ignore_index=True
    )
    card, table = cards[protocols[0]], bench.at_k(every_k, asked.k)
    placed = bench.answers(folder, known, asked)
    best, changed = table.loc[table["overall"].idxmin()], len(placed.changed)
    rivals = int((~(table["overall_low"] > best["overall_high"])).sum()) - 1
    summary = (
        f"On {changed:,} changed word{'s' * (changed > 1)} among {len(placed.ranked):,}, "
        f"the best μ-rank is {_with_interval(best)}, "
        f"from “{label_of(best['method'], best['protocol'])}”."
    )
    if doubt := _doubt(best, changed):
        summary += doubt
    elif rivals:
        summary += f" These words do not set it clearly apart from {rivals} of the others."
    if len(card.steps) > len(card.table):
        notes.append(
            "That is the overall μ-rank, in each method's ranking over all periods. The paper's "
            f"is taken step by step, among the {len(placed.common):,} common words."
        )
    if not asked.anchors:
        notes += [_on_all_words(card, asked.method), *_on_choosing(card.chosen, protocols[0])]
    answer = _answer(folder, known, asked, placed, table, summary, every_k=every_k, best_k=chosen)
    return replace(answer, notes=[*answer.notes, *notes])


def experiment_1(
    folder: StudyFolder, known: Known, asked: VectorOptions, runs: int = RUNS
) -> BenchResult:
    if runs < 1:
        raise SettingError(f"The number of runs must be 1 or more, not {runs}.")
    if asked.anchors or asked.not_anchors:
        raise SettingError("Experiment 1 chooses its anchors itself, so leave yours out.")
    curve = bench.experiment_1(
        folder, known, asked.protocol, asked.dictionary, asked.as_published, runs
    )
    best = curve.chosen.loc[curve.chosen["mu_rank"].idxmin()]
    baseline = curve.table.loc[curve.table["method"] == "procrustes", "mu_rank"].mean()
    summary = (
        f"Over {runs} random splits at each size, the best k is {best['k']}, for "
        f"{METHOD_NAMES[best['method']].lower()}, with a μ-rank of {best['mu_rank']:.1f}; "
        f"all words give {baseline:.1f}."
    )
    placed = _among_common_words(folder, known, asked)
    answer = _answer(folder, known, asked, placed, curve.table, summary, best_k=curve.chosen)
    return replace(answer, notes=[*_on_choosing(curve.chosen), *curve.notes, *answer.notes])


def experiment_2(folder: StudyFolder, known: Known, asked: VectorOptions) -> BenchResult:
    if asked.anchors:
        raise SettingError("Experiment 2 chooses its anchors itself, so leave yours out.")
    placed = _among_common_words(folder, known, asked)
    steps, overlap = (
        bench.scorecard(folder, known, asked).steps,
        bench.overlap(folder, known, asked),
    )
    steps = bench.at_k(steps[steps["method"] != "continuous"], asked.k)  # the paper has none
    by_method = steps.groupby("method", sort=False)["mu_rank"]
    means = pd.DataFrame({"mu_rank": by_method.mean(), "sd": by_method.std(ddof=0)}).reset_index()
    said = "; ".join(
        f"{METHOD_NAMES[row.method].lower()} {row.mu_rank:.1f} ± {row.sd:.1f}"
        for row in means.itertuples()
    )
    summary = f"At k = {asked.k}, the mean μ-rank over the steps, and its deviation: {said}."
    details = {"means": means, "overlap": overlap.table}
    answer = _answer(folder, known, asked, placed, steps, summary, **details)
    return replace(answer, notes=[overlap.summary, *answer.notes])


def evaluate(
    folder: StudyFolder,
    known: Known,
    asked: VectorOptions,
    protocols: tuple[str, ...],
    experiment: int | None = None,
    runs: int = RUNS,
    choose_k: bool = False,
) -> BenchResult:
    """Without an experiment, all methods side by side. Experiment 2 can `choose_k` by the first."""
    if known.labels is not None and known.plant is not None:
        raise SettingError("Give either labels or a number of words to plant, not both.")
    if experiment is None:
        return side_by_side(folder, known, asked, protocols)
    if experiment not in (1, 2):
        raise SettingError(f"There is no experiment {experiment}. Choose 1 or 2.")
    if experiment == 1:
        return experiment_1(folder, known, asked, runs)
    if not choose_k:
        return experiment_2(folder, known, asked)
    chosen = experiment_1(folder, known, replace(asked, not_anchors=()), runs).details["best_k"]
    chosen = chosen[chosen["method"] == "diachronic-anchors"]
    answer = experiment_2(folder, known, replace(asked, k=chosen["k"].iloc[0]))
    said = ["This k is the best of Experiment 1.", *_on_choosing(chosen)]
    return replace(
        answer, notes=[*said, *answer.notes], details=answer.details | {"best_k": chosen}
    )


def label_of(method: str, protocol: str | float | None = None) -> str:
    name = METHOD_NAMES[method]
    return f"{name}, {protocol} vectors" if isinstance(protocol, str) else name


def _among_common_words(folder: StudyFolder, known: Known, asked: VectorOptions) -> Answers:
    return bench.answers(folder, known, replace(asked, as_published=True))


def _answer(
    folder: StudyFolder,
    known: Known,
    asked: VectorOptions,
    placed: Answers,
    table: pd.DataFrame,
    summary: str,
    **details: pd.DataFrame,
) -> BenchResult:
    changed, missing = len(placed.changed), placed.missing
    notes = [
        f"Lower is better. A random ranking gives {CHANCE:.0f}, and with this many words stays "
        f"within {chance_margin(changed):.1f} of that 19 times in 20."
    ]
    if isinstance(truth := bench.truth_of(folder, known, asked.protocol), pd.DataFrame):
        details["planted"] = truth.assign(onset=[folder.periods[at] for at in truth["onset"]])
        notes.append(
            "The texts' dates were shuffled, so that nothing else changes; then pairs of words of "
            "like frequency traded half of their uses from some period on."
        )
    elif known.labels is None and folder.has_texts:
        notes.append("The demo's list is model-labelled: it is an example, not a gold standard.")
    if table.get("spearman", pd.Series()).notna().any():
        notes.append("For μ-rank, the top third of the graded words count as changed.")
    if missing:
        named = some_of(missing, _NAMED)
        notes.append(f"Labelled but not ranked, for want of vectors ({len(missing):,}): {named}.")
    return BenchResult(table, summary, notes, len(placed.ranked), changed, missing, details)


def _with_interval(row: pd.Series) -> str:
    bounds = f" (95% interval {row['overall_low']:.1f} to {row['overall_high']:.1f})"
    return f"{row['overall']:.1f}{bounds if pd.notna(row['overall_low']) else ''}"


def _doubt(row: pd.Series, changed: int) -> str:
    clear = row["overall_high"] < CHANCE or row["overall"] < CHANCE - chance_margin(changed)
    return "" if clear else " That is not clearly better than chance."


def _on_all_words(card: Scorecard, method: str) -> str:
    """Whether choosing anchors is worth anything here."""
    best = card.chosen.set_index("method").loc[method]
    rows = bench.at_k(card.table, ALL_WORDS).set_index("method")["overall"]
    everyone, own = f"aligning on all words ({rows[method]:.1f})", f"k = {best['k']}"
    if round(best["mu_rank"], 1) >= round(rows[method], 1):
        said = f"No k beats {everyone}."
    elif best["beats_all_words"]:
        said = f"The best, {own} ({best['mu_rank']:.1f}), beats {everyone}."
    else:
        said = (
            f"No k beats {everyone} by more than chance; the best is {own} ({best['mu_rank']:.1f})."
        )
    if len(card.steps) == len(card.table) and abs(rows["procrustes"] - rows[method]) >= 1:
        said += f" Procrustes ({rows['procrustes']:.1f}) differs by centring the vectors."
    return said


def _on_choosing(chosen: pd.DataFrame, protocol: str | None = None) -> list[str]:
    return [
        f"{label_of(row.method, protocol)}: the best k is {row.k} ({row.mu_rank:.1f}). Picking the "
        f"best flatters it; a k chosen on half of the changed words gives {row.held_out:.1f} on "
        "the other half."
        for row in chosen.dropna().itertuples()
    ]
