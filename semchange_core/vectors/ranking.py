"""A measurement as a ranking, with what its reader must know."""

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Ints
from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.phrasing import some_of
from semchange_core.vectors.alignment.anchors import mean_displacement
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.displacement import Measured
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.turning import STANDS_OUT, Turns

_PUBLISHED_TOTAL, _PUBLISHED_EACH = 500, 50  # Liebeskind and Liebeskind, section 5.1
_NAMED = 10


def rank(spaces: Spaces, measured: Measured, question: Question, asked: VectorOptions) -> Ranking:
    if spaces.counts is None and (asked.min_count or _has_published_limits(asked)):
        raise SettingError(
            "Imported vectors come with no counts, so no minimum count can be applied. "
            "Leave it out, or choose the words with a word list."
        )
    if measured.turns:
        table = _before_and_after(spaces, measured.turns, asked.min_count)
    else:
        table = _step_by_step(spaces, measured, asked)
    table = table.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    notes = [*_on_the_score(spaces, measured, asked), *_on_the_fit(spaces, measured, asked)]
    summary = _summary(spaces, measured, asked)
    return Ranking(question, table, summary, notes, typical=float(table["score"].median()))


def _before_and_after(spaces: Spaces, turns: Turns, min_count: int | None) -> pd.DataFrame:
    table = _table(spaces, turns.ids).assign(score=turns.scores)
    table["onset"] = pd.array(spaces.periods, "str").take(turns.periods)
    if spaces.counts is not None:
        uses = spaces.counts[:, turns.ids] * (spaces.rows[:, turns.ids] >= 0)
        is_after = np.arange(len(uses))[:, None] >= turns.periods
        table["count_from"] = uses.sum(axis=0, where=~is_after)
        table["count_to"] = uses.sum(axis=0, where=is_after)
    if min_count:
        table = table[np.minimum(table["count_from"], table["count_to"]) >= min_count]
        if table.empty:
            raise _too_rare(f"{min_count:,} uses on each side of its turning point")
    return table


def _step_by_step(spaces: Spaces, measured: Measured, asked: VectorOptions) -> pd.DataFrame:
    panel = measured.panel
    scores = mean_displacement(np.where(_frequent(spaces, panel, asked), measured.moved, np.nan))
    table = _table(spaces, panel.ids).assign(score=scores)
    if spaces.counts is not None:
        table["count_from"], table["count_to"] = spaces.counts[panel.periods[[0, -1]]][:, panel.ids]
    return table.dropna(subset="score")


def _table(spaces: Spaces, ids: Ints) -> pd.DataFrame:
    unknown = dict.fromkeys(("score", "q", "count_from", "count_to"), np.nan)
    return pd.DataFrame({"word": spaces.names(ids), **unknown})


def _has_published_limits(asked: VectorOptions) -> bool:
    return asked.as_published and asked.method == "continuous"


def _frequent(spaces: Spaces, panel: Panel, asked: VectorOptions) -> Bools:
    """By pair and place, whether a word has the uses that were asked for."""
    published = _has_published_limits(asked)
    if spaces.counts is None or not (asked.min_count or published):
        return np.ones(1, bool)
    counts = spaces.counts[:, panel.ids]
    enough = counts[panel.periods] >= (asked.min_count or 0)
    if panel.is_complete:
        enough &= enough.all(axis=0)
    if published:
        enough &= (counts.sum(axis=0) >= _PUBLISHED_TOTAL) & (counts.min(axis=0) >= _PUBLISHED_EACH)
    frequent: Bools = enough[:-1] & enough[1:]
    if not frequent.any():
        needed = max(asked.min_count or 0, _PUBLISHED_EACH * published)
        in_all = f" and {_PUBLISHED_TOTAL} in all, as the paper asks" * published
        raise _too_rare(f"{needed:,} uses in each of the periods compared{in_all}")
    return frequent


def _too_rare(needed: str) -> TooLittleTextError:
    return TooLittleTextError(
        f"No word has {needed}. Lower the minimum count, or build with wider periods."
    )


def _summary(spaces: Spaces, measured: Measured, asked: VectorOptions) -> str:
    panel = measured.panel
    first, last = (spaces.periods[period] for period in panel.periods[[0, -1]])
    span = f"between {first} and {last}"
    if measured.turns:
        what = f"Distance before against after each word's turning point {span}, net of frequency"
    elif len(panel.pairs) > 1:
        steps = f"averaged over {len(panel.pairs)} steps"
        what = f"Cosine distance from each period to the next, {steps} {span}"
    else:
        what = f"Cosine distance {span}"
    if asked.method == "continuous":
        return f"{what}, with continuous vectors, which need no alignment."
    basis = "all common words"
    if asked.has_anchors:
        sizes = sorted({len(places) for places in measured.anchors})
        number = f"{sizes[0]:,}" + (f" to {sizes[-1]:,}" if len(sizes) > 1 else "")
        kind = "diachronic anchors" if asked.method == "diachronic-anchors" else "anchors"
        chosen = "anchors of your choice" if asked.anchors else f"{kind} (k = {asked.k})"
        basis = f"{number} {chosen}"
    trained = "imported" if spaces.counts is None else asked.protocol
    basis += ", as published" * asked.as_published
    return f"{what}, with {trained} vectors aligned on {basis}."


def _on_the_score(spaces: Spaces, measured: Measured, asked: VectorOptions) -> list[str]:
    notes = ["This method has no test against chance, so there is no q."]
    if measured.turns:
        alike = "words of like frequency"
        if spaces.counts is None:
            alike += ", which is judged by their order in the files or their vectors' length"
        notes.append(
            f"A score is in standard deviations above {alike}; about 1 word in 100 reaches "
            f"{STANDS_OUT:.0f} when nothing changes."
        )
    else:
        notes.append("Its scores depend on how common a word is.")
        if not measured.panel.is_complete:
            notes.append(
                "Few words have vectors in every period, so each two periods are aligned on their "
                "own common words, and a word is ranked when at least half of the steps have it."
            )
    if spaces.counts is not None:
        notes += spaces.notes
    if asked.min_count:
        where = "on each side of its turning point" if measured.turns else "in each period"
        notes.append(f"A word needs {asked.min_count:,} uses {where}.")
    if asked.dictionary:
        notes.append(f"Only the {len(asked.dictionary):,} words of the word list are compared.")
    if spaces.threshold and asked.min_count and asked.min_count < spaces.threshold:
        notes.append(f"Only words with {spaces.threshold} uses in a period have a vector there.")
    if not asked.has_anchors and asked.k != VectorOptions.k:
        notes.append(f"The method {asked.method} chooses no anchors, so k has no effect on it.")
    return notes


def _on_the_fit(spaces: Spaces, measured: Measured, asked: VectorOptions) -> list[str]:
    if asked.method == "continuous":
        return []
    panel, size = measured.panel, spaces.dimensions
    own, everyone = (f"{distance:.2f}" for distance in measured.fit)
    fit = "The fit, as the mean cosine distance from a period to the next (0 is perfect), is"
    notes = [f"{fit} {everyone}."]
    if asked.has_anchors:
        words = measured.anchor_table(spaces)["word"]
        notes = [
            f"The anchors are {some_of(words, _NAMED)}.",
            f"{fit} {own} for them and {everyone} for all common words.",
            *_on_few_anchors(min(map(len, measured.anchors)), size, asked),
        ]
    if lacking := asked.anchors and sorted(set(asked.anchors) - set(spaces.names(panel.ids))):
        notes.append(f"Anchors left out, since a period has no vector: {', '.join(lacking)}.")
    if len(panel.ids) <= 2 * size:
        notes.append(
            f"With {len(panel.ids)} common words in {size} dimensions, the alignment can bend to "
            "fit real change. Do not rely on this ranking."
        )
    return notes


def _on_few_anchors(count: int, dimensions: int, asked: VectorOptions) -> list[str]:
    if count > dimensions or not (asked.as_published or asked.anchors):
        return []
    outcome = (
        "As published, the rotation is then partly arbitrary, and the ranking can be no better "
        "than chance."
        if asked.as_published
        else "All other words settle what they leave open, so your choice counts for little."
    )
    return [f"Take care: {count} anchors are too few to align {dimensions} dimensions. {outcome}"]
