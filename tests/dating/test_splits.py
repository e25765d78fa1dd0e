import numpy as np
import pandas as pd
import pytest

from semchange_core.corpus.stretches import pieces
from semchange_core.dating import splits
from semchange_core.dating.dater import train
from semchange_core.dating.material import paragraphs_of
from tests.sample import sample_table


@pytest.fixture(scope="module")
def tangled(make_study):
    """Authors span periods and vary their names; paragraphs recur, exactly and nearly."""
    table = sample_table(paragraphs=6)
    table["author"] = [
        f"Writer {row % 9}" if row % 2 else f"WRITER  {row % 9}" for row in table.index
    ]
    table.loc[::7, "author"] = None
    formula = table["text"][0].split("\n\n")[0]
    table.loc[::3, "text"] += "\n\n" + formula
    table.loc[1::3, "text"] += "\n\nIndeed " + formula.upper()
    return make_study(table).folder.corpus


@pytest.mark.parametrize("split", ["author", "document"])
def test_no_author_document_or_repeated_paragraph_is_in_two_folds(tangled, split):
    material = paragraphs_of(tangled, 0)
    folds = train(tangled, material, "stack", split, 0)[1].folds
    passages = material.passages
    names = tangled.documents["author"].str.lower().str.replace(" ", "")
    kept_whole = [passages["document"].to_numpy()]
    if split == "author":
        kept_whole.append(names.to_numpy()[passages["document"]])
    for owner in kept_whole:
        assert pd.Series(folds).groupby(owner).nunique().max() == 1
    endings = [tangled.text(stop - 20, stop).lower() for stop in passages["stop"]]
    assert len(set(endings)) == len(endings) == 48 * 6
    assert "Passages that repeat another were left out (32)." in material.notes


@pytest.mark.parametrize("group_count", [40, 6000])
def test_every_fold_has_its_share_of_every_period(group_count):
    groups = np.arange(12_000) % group_count
    folds = splits.assign_folds(groups, groups % 4, 5, 0)
    assert (pd.crosstab(folds, groups % 4) == 600).all(axis=None)


def test_overlong_runs_are_cut_evenly():
    bounds, runs = pieces(np.array([0, 5, 35]), longest=20, piece=12)
    assert (bounds.tolist(), runs.tolist()) == ([0, 5, 15, 25, 35], [0, 1, 1, 1])


def test_a_large_corpus_is_sampled_evenly_and_says_so(make_study):
    corpus = make_study(sample_table().drop(range(2, 12))).folder.corpus
    material = paragraphs_of(corpus, 0, most_tokens=12_000)
    sizes = (material.passages["stop"] - material.passages["start"]).groupby(
        material.passages["period"]
    )
    assert sizes.size()[0] == 40
    assert np.ptp(sizes.sum()[1:]) < 60
    assert sizes.sum().sum() == pytest.approx(12_000, abs=60)
    assert material.period_sizes.tolist() == [40, 240, 240, 240]
    assert "a random" in material.notes[0]
