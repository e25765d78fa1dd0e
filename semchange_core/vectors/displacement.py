"""Ranking words by how far their vectors move from one period to another."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Bools, Floats, Ints
from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.errors import SettingError, TooLittleTextError
from semchange_core.parallel import in_threads
from semchange_core.vectors.alignment.anchors import (
    FEWEST_ANCHORS,
    FirstPass,
    anchor_count,
    mean_displacement,
    steadiest,
)
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import displacements, unaligned
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces

_PUBLISHED_TOTAL, _PUBLISHED_EACH = 500, 50  # Liebeskind and Liebeskind, section 5.1


@dataclass(frozen=True, eq=False)
class Measured:
    panel: Panel
    moved: Floats  # by pair and place
    anchors: list[Ints]  # by pair, steadiest first; empty when no words were chosen

    def by_step(self, spaces: Spaces) -> pd.DataFrame:
        """A row a word, and a column a step."""
        table = pd.DataFrame(self.moved.T, columns=self.panel.steps(spaces.periods))
        return pd.concat([pd.DataFrame({"word": spaces.names(self.panel.ids)}), table], axis=1)

    def anchor_table(self, spaces: Spaces) -> pd.DataFrame:
        """Each anchor, the number of steps that it anchors, and its mean displacement."""
        steps = np.bincount(np.concatenate(self.anchors), minlength=len(self.panel.ids))
        places = np.flatnonzero(steps)
        scores = mean_displacement(self.moved)[places]
        table = pd.DataFrame(
            {"word": spaces.names(self.panel.ids[places]), "steps": steps[places], "score": scores}
        )
        return table.iloc[np.lexsort((scores, -steps[places]))].reset_index(drop=True)


def measure(spaces: Spaces, first: FirstPass, asked: VectorOptions, whole: FirstPass) -> Measured:
    """Displacement for each pair of `first`. Diachronic anchors are those of `whole`."""
    panel = first.panel
    if asked.method == "continuous":
        rows = in_threads(lambda p: displacements(panel, p, [unaligned(panel, p)])[0], panel.pairs)
        return Measured(panel, np.array(list(rows)), [])
    if asked.method == "procrustes" and not asked.not_anchors:
        return Measured(panel, first.moved, [])
    anchors = choose_anchors(spaces, first, asked, whole)
    return Measured(panel, first.realigned(anchors, _is_plain(asked)), anchors)


def choose_anchors(
    spaces: Spaces, first: FirstPass, asked: VectorOptions, whole: FirstPass
) -> list[Ints]:
    panel = first.panel
    moved = steadiness(spaces, first, asked, whole)
    usable = (~np.isnan(moved)).sum(axis=1)
    if asked.anchors or asked.method == "procrustes":
        counts = usable.tolist()
    else:
        # A count that the best-stocked pair can give is valid; thinner pairs give what they have.
        anchor_count(asked.k, int(usable.max()))
        counts = [anchor_count(asked.k, n if "%" in str(asked.k) else usable.max()) for n in usable]
    anchors = [steadiest(row, count) for row, count in zip(moved, counts, strict=True)]
    anchors *= len(panel.pairs) // len(anchors)
    found = min(panel.shared(pair)[places].sum() for pair, places in enumerate(anchors))
    if found < FEWEST_ANCHORS and (asked.anchors or _is_plain(asked)):
        raise SettingError(
            f"Only {found} of the anchors have vectors in the periods compared, and at least "
            f"{FEWEST_ANCHORS} are needed. Use more anchors, or let each step choose its own."
        )
    return anchors


def steadiness(spaces: Spaces, first: FirstPass, asked: VectorOptions, whole: FirstPass) -> Floats:
    """What anchors are chosen by: a row a pair, or one for all. NaN where a word is barred."""
    ids, moved = first.panel.ids, first.moved
    if asked.method == "diachronic-anchors" and not asked.anchors:
        places = whole.panel.places(ids)
        moved = np.where(places >= 0, mean_displacement(whole.moved)[places], np.nan)[None]
    if asked.anchors:
        moved = np.where(spaces.listed(asked.anchors)[ids], moved, np.nan)
    if asked.not_anchors:
        moved = np.where(spaces.listed(asked.not_anchors)[ids], np.nan, moved)
    return moved


def rank(spaces: Spaces, measured: Measured, question: Question, asked: VectorOptions) -> Ranking:
    panel = measured.panel
    scores = mean_displacement(np.where(_frequent(spaces, panel, asked), measured.moved, np.nan))
    order = np.argsort(-scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]
    ids = panel.ids[order]
    table = pd.DataFrame({"word": spaces.names(ids), "score": scores[order], "q": np.nan})
    for column, period in (("count_from", panel.periods[0]), ("count_to", panel.periods[-1])):
        table[column] = np.nan if spaces.counts is None else spaces.counts[period, ids]
    summary, notes = _summary(spaces, measured, asked), _notes(spaces, measured, asked)
    return Ranking(question, table, summary, notes, typical=float(table["score"].median()))


def _is_plain(asked: VectorOptions) -> bool:
    """Whether the alignment is learned on the chosen words alone."""
    return asked.as_published or asked.method == "procrustes"


def _frequent(spaces: Spaces, panel: Panel, asked: VectorOptions) -> Bools:
    """By pair and place, whether a word has the uses that were asked for."""
    published = asked.as_published and asked.method == "continuous"
    if not asked.min_count and not published:
        return np.ones(1, bool)
    if spaces.counts is None:
        raise SettingError(
            "Imported vectors come with no counts, so no minimum count can be applied. "
            "Leave it out, or choose the words with a word list."
        )
    counts = spaces.counts[:, panel.ids]
    enough = counts[panel.periods] >= (asked.min_count or 0)
    if panel.is_complete:
        enough &= enough.all(axis=0)
    if published:
        enough &= (counts.sum(axis=0) >= _PUBLISHED_TOTAL) & (counts.min(axis=0) >= _PUBLISHED_EACH)
    frequent: Bools = enough[:-1] & enough[1:]
    if not frequent.any():
        needed = max(asked.min_count or 0, _PUBLISHED_EACH * published)
        raise TooLittleTextError(
            f"No word has {needed:,} uses in each of the periods compared"
            f"{f' and {_PUBLISHED_TOTAL} in all, as the paper asks' * published}. "
            "Lower the minimum count, or build with wider periods."
        )
    return frequent


def _summary(spaces: Spaces, measured: Measured, asked: VectorOptions) -> str:
    panel = measured.panel
    first, last = (spaces.periods[period] for period in panel.periods[[0, -1]])
    span = f"between {first} and {last}"
    if len(panel.pairs) > 1:
        span = f"from each period to the next, averaged over {len(panel.pairs)} steps {span}"
    if asked.method == "continuous":
        return f"Cosine distance {span}, with continuous vectors, which need no alignment."
    basis = "all common words"
    if asked.method != "procrustes":
        sizes = sorted({len(places) for places in measured.anchors})
        number = f"{sizes[0]:,}" + (f" to {sizes[-1]:,}" if len(sizes) > 1 else "")
        kind = "diachronic anchors" if asked.method == "diachronic-anchors" else "anchors"
        basis = f"{number} " + (
            "anchors of your choice" if asked.anchors else f"{kind} (k = {asked.k})"
        )
    trained = "imported" if spaces.counts is None else asked.protocol
    basis += ", as published" * asked.as_published
    return f"Cosine distance {span}, with {trained} vectors aligned on {basis}."


def _notes(spaces: Spaces, measured: Measured, asked: VectorOptions) -> list[str]:
    panel, size = measured.panel, spaces.dimensions
    notes = [
        "This method has no test against chance, so there is no q, and its scores depend on how "
        "common a word is."
    ]
    if spaces.counts is not None:
        notes += spaces.notes
    if not panel.is_complete:
        notes.append(
            "Few words have vectors in every period, so each two periods are aligned on their own "
            "common words, and a word is ranked when at least half of the steps have it."
        )
    if asked.min_count:
        notes.append(f"A word needs {asked.min_count:,} uses in each period.")
    if asked.dictionary:
        notes.append(f"Only the {len(asked.dictionary):,} words of the word list are compared.")
    if spaces.threshold and asked.min_count and asked.min_count < spaces.threshold:
        notes.append(f"Only words with {spaces.threshold} uses in a period have a vector there.")
    if asked.method != "continuous" and len(panel.ids) <= 2 * size:
        notes.append(
            f"With {len(panel.ids)} common words in {size} dimensions, the alignment can bend to "
            "fit real change. Do not rely on this ranking."
        )
    if asked.as_published and measured.anchors and min(map(len, measured.anchors)) <= size:
        notes.append(
            f"As published, fewer anchors than the {size} dimensions leave the rotation partly "
            "arbitrary, and the ranking can be no better than chance."
        )
    if asked.anchors:
        lacking = sorted(set(asked.anchors) - set(spaces.names(panel.ids)))
        if lacking:
            notes.append(f"Anchors with no vector in these periods: {', '.join(lacking)}.")
    elif not asked.has_anchors and asked.k != VectorOptions.k:
        notes.append(f"The method {asked.method} chooses no anchors, so k has no effect on it.")
    return notes
