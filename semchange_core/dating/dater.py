"""A trained and calibrated classifier, as plain arrays."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from semchange_core.arrays import Floats, Ints, slices_by_size
from semchange_core.corpus.store import Corpus
from semchange_core.corpus.stretches import pieces
from semchange_core.dating import splits
from semchange_core.dating.calibration import Calibration, calibrated, with_long_texts
from semchange_core.dating.chronology import chronology_of
from semchange_core.dating.contract import Examples, Learned, Texts, Weights
from semchange_core.dating.material import Material, texts_of
from semchange_core.dating.models.catalogue import MODELS
from semchange_core.errors import TooLittleTextError

MANY_GROUPS = 2000  # with so many, a twentieth is enough to calibrate a slow model on


@dataclass(frozen=True)
class Dater:
    model: str
    weights: Weights
    calibration: Calibration
    period_sizes: Ints
    longest: int  # tokens; a longer text is unlike the examples, and is scored in parts
    part: int

    def scores(self, texts: Texts) -> Floats:
        score = MODELS[self.model].score
        batches = slices_by_size(texts.sizes, 1_000_000)
        return np.concatenate([score(self.weights, texts.take(rows)) for rows in batches])

    def in_parts(self, texts: Texts) -> tuple[Texts, Ints]:
        """The parts, and the text of each."""
        offsets, owners = pieces(texts.offsets, self.longest, self.part)
        return Texts(texts.tokens, offsets), owners


def examples_of(corpus: Corpus, material: Material, split: str, seed: int, slow: bool) -> Examples:
    """The material in folds, of which each holds out some of the groups that `split` names."""
    passages = material.passages
    periods = passages["period"].to_numpy(np.int64)
    groups = splits.groups_of(corpus, passages)[split]
    fold_count = 20 if slow and len(np.unique(groups)) > MANY_GROUPS else splits.FOLDS
    folds = splits.assign_folds(groups, periods, fold_count, seed)
    if any(np.ptp(periods[folds != fold]) == 0 for fold in range(fold_count)):
        raise TooLittleTextError(
            f"With a fifth of the {split}s held out, only one period is left to learn from. "
            "Add texts, or use wider periods."
        )
    times = chronology_of(corpus)[1][passages["document"]]
    texts, count = texts_of(corpus, passages), len(corpus.periods)
    return Examples(texts, periods, count, times, groups, folds, corpus.words, corpus.kinds)


def train(
    corpus: Corpus,
    material: Material,
    model: str,
    split: str,
    seed: int,
    word_vectors: Callable[[], Weights] | None = None,
) -> tuple[Dater, Examples, Learned]:
    """Train on the material, and calibrate on groups of it that `split` holds out in turn."""
    from threadpoolctl import threadpool_limits

    family, chronology = MODELS[model], chronology_of(corpus)[0]
    examples = examples_of(corpus, material, split, seed, family.slow)
    examples, groups = replace(examples, word_vectors=word_vectors), examples.groups
    sizes = examples.texts.sizes
    # More threads would change the order of sums, and with it the last digits.
    with threadpool_limits(1):
        learned = family.learn(examples, seed)
        held = learned.scores, examples.times[learned.rows], groups[learned.rows]
        calibration = calibrated(*held, chronology, material.period_sizes > 0)
        calibration = with_long_texts(calibration, *held, sizes[learned.rows])
    part = int(sizes.mean())
    longest = max(int(np.quantile(sizes, 0.98)), 2 * part)
    dater = Dater(model, learned.weights, calibration, material.period_sizes, longest, part)
    return dater, examples, learned
