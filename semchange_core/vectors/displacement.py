"""How far words' vectors move, by the papers' methods."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from semchange_core.arrays import Floats, Ints
from semchange_core.errors import SettingError
from semchange_core.parallel import in_threads
from semchange_core.vectors.alignment.anchors import (
    FEWEST_ANCHORS,
    FirstPass,
    anchor_count,
    mean_displacement,
    steadiest,
)
from semchange_core.vectors.alignment.generalised import Frame, align_all
from semchange_core.vectors.alignment.panel import Panel
from semchange_core.vectors.alignment.procrustes import displacements, unaligned
from semchange_core.vectors.options import VectorOptions
from semchange_core.vectors.spaces import Spaces
from semchange_core.vectors.turning import Turns, turning_points


@dataclass(frozen=True, eq=False)
class Measured:
    panel: Panel
    moved: Floats  # by pair and place
    anchors: list[Ints]  # by pair, steadiest first; empty when no words were chosen
    turns: Turns | None  # none for two periods, or as published
    fit: tuple[float, float]  # the mean displacement of the anchors, and of all common words

    @property
    def ids(self) -> Ints:
        """The words that are ranked."""
        return self.turns.ids if self.turns else self.panel.ids

    @property
    def scores(self) -> Floats:
        return self.turns.scores if self.turns else mean_displacement(self.moved)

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
    """Displacement for each pair of `first`, and over all. Diachronic anchors come from `whole`."""
    panel, moved, anchors = first.panel, first.moved, []
    if asked.method == "continuous":
        rows = in_threads(lambda p: displacements(panel, p, [unaligned(panel, p)])[0], panel.pairs)
        moved = np.array(list(rows))
    elif asked.has_anchors or asked.not_anchors:
        anchors = choose_anchors(spaces, first, asked, whole)
        moved = first.realigned(anchors, _is_plain(asked))
    if asked.as_published or first.consensus is None:
        return Measured(panel, moved, anchors, None, _fit(moved, anchors))

    if asked.method == "continuous":
        frame = Frame.unturned(panel)
    elif asked.has_anchors:
        frame = first.consensus.on_anchors(panel, anchors)
    elif asked.not_anchors:
        frame = align_all(panel.narrowed(np.unique(np.concatenate(anchors))))
    else:
        frame = first.consensus.frame
    turns = turning_points(spaces, frame)
    if asked.dictionary is not None:
        turns = turns.of_words(spaces.listed(asked.dictionary))
    return Measured(panel, moved, anchors, turns, _fit(frame.displacements(panel), anchors))


def _fit(moved: Floats, anchors: list[Ints]) -> tuple[float, float]:
    own = np.concatenate([moved[pair, at] for pair, at in enumerate(anchors)] or [moved.ravel()])
    return max(float(np.nanmean(own)), 0), max(float(np.nanmean(moved)), 0)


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


def _is_plain(asked: VectorOptions) -> bool:
    """Whether the alignment is learned on the chosen words alone."""
    return asked.as_published or asked.method == "procrustes"
