"""The context measure and corpus health, as stored results."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from semchange_core.arrays import Floats
from semchange_core.change import significance, uses, wording
from semchange_core.change.analysis import Analysis, as_ranking
from semchange_core.change.context import alone, measure
from semchange_core.change.context import space as context_space
from semchange_core.change.context.lists import with_variants
from semchange_core.change.context.variants import find_variants
from semchange_core.change.question import Options, Question
from semchange_core.change.ranking import Ranking
from semchange_core.corpus.health import Finding, check_health
from semchange_core.corpus.selection import ALL, Selection
from semchange_core.corpus.terms import Term
from semchange_core.errors import TooLittleTextError
from semchange_core.storage.stored import stored
from semchange_core.study.folder import StudyFolder
from semchange_core.study.method import Method


def build(folder: StudyFolder) -> None:
    analysis(folder, Question())
    health(folder)


@stored("Checking the corpus", version=2)
def health(folder: StudyFolder) -> list[Finding]:
    return check_health(folder.corpus)


@stored("Counting contexts", version=3)
def _space(folder: StudyFolder, languages: tuple[str, ...]) -> context_space.Space:
    return context_space.context_space(folder.corpus.filtering.view(languages))


def whole_space(folder: StudyFolder, selection: Selection) -> context_space.Space:
    """One serves every selection in a language."""
    return _space(folder, folder.corpus.under(selection.where).languages)


def space(folder: StudyFolder, selection: Selection = ALL) -> Floats:
    return whole_space(folder, selection).company


@stored("Looking for spelling variants", version=3, needs=[_space])
def variants(folder: StudyFolder) -> pd.DataFrame:
    return find_variants(folder.corpus, space(folder))


@stored("Comparing each word's uses", version=7, needs=[_space, variants], reads=["seed"])
def analysed(folder: StudyFolder, selection: Selection, min_count: int) -> Analysis:
    corpus, usual = folder.corpus.under(selection.where), None
    if min_count != measure.MIN_COUNT:
        with suppress(TooLittleTextError):
            usual = analysed(folder, selection, measure.MIN_COUNT)
    spaces = whole_space(folder, selection)
    found = measure.analyse(corpus, spaces, selection, folder.seed, min_count, usual)
    return replace(found, lists=with_variants(found.lists, variants(folder)))


def analysis(folder: StudyFolder, question: Question) -> Analysis:
    return analysed(folder, question.selection, question.options.min_count or measure.MIN_COUNT)


def term_analysis(folder: StudyFolder, question: Question, term: Term) -> Analysis:
    """With one row or, if the term is too rare, none. This waits for no ranking."""
    selection = question.selection
    corpus = folder.corpus.under(selection.where)
    ground = alone.Ground(corpus, selection, folder.seed, whole_space(folder, selection))
    return alone.analyse(ground, term, question.options.min_count or measure.MIN_COUNT)


def _rank(folder: StudyFolder, question: Question) -> Ranking:
    return as_ranking(folder.corpus, analysis(folder, question), question, measure.COMPARED)


def _describe(folder: StudyFolder, question: Question) -> str:
    selection = question.selection
    return (
        "The context measure, related to à la carte embeddings (Khodak et al. 2018) and conText "
        "(Rodriguez et al. 2023), places all uses in one space, made from "
        f"co-occurrences within {context_space.WINDOW} words by PPMI and an SVD to "
        f"{context_space.DIMENSIONS} dimensions. A use is the weighted sum of the vectors of up to "
        f"{uses.WINDOW} words on each side, joined with vectors of the word before and the word "
        f"after; about {uses.USES_A_WORD:,} uses a word are sampled at "
        "most, outside hyphenated compounds, and a word needs "
        f"{question.options.min_count or measure.MIN_COUNT} {wording.each_side(selection)}. Its "
        f"score is the bias-corrected, scaled distance between {wording.means(selection)}, with a "
        f"95% jackknife interval. q comes from {significance.PERMUTATIONS} or more permutations of "
        f"{wording.permuted(selection)}, with p multiplied by {significance.MARGIN} and the "
        "Benjamini–Hochberg correction."
    )


CONTEXT = Method("Context", Options, _rank, _describe)
