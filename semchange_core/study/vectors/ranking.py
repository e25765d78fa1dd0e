"""The papers' methods as a study offers them, and the build stage for their vectors."""

from contextlib import suppress
from typing import cast

from semchange_core.change.question import Question
from semchange_core.change.ranking import Ranking
from semchange_core.errors import TooLittleTextError
from semchange_core.study.folder import StudyFolder
from semchange_core.study.method import Method
from semchange_core.study.vectors import aligned, store
from semchange_core.vectors import ranking
from semchange_core.vectors.options import VectorOptions


def build(folder: StudyFolder) -> None:
    from semchange_core.study.vectors import bench, drift

    store.train_both(folder)
    for protocol in store.protocols(folder):
        aligned.at_slider_steps(folder, VectorOptions(protocol=protocol))
        aligned.typical(folder, protocol)
        drift.heatmaps(folder, protocol)
        drift.groups(folder, protocol)
    if bench.own_labels_file(folder):
        with suppress(TooLittleTextError):  # the Anchors page says so if no label has a vector
            bench.side_by_side(folder, bench.Known(), VectorOptions(), store.protocols(folder))


def rank(folder: StudyFolder, question: Question) -> Ranking:
    asked, selection = cast(VectorOptions, question.options), question.selection
    found = store.spaces(folder, asked.protocol, selection.where)
    return ranking.rank(found, aligned.measured(folder, asked, selection), question, asked)


def describe(folder: StudyFolder, question: Question) -> str:
    asked = cast(VectorOptions, question.options)
    alignment = "Alignment and neighbours follow Tsakalidis et al. (2019)"
    if asked.has_anchors:
        term = "as published" if asked.as_published else "with all words added to steady them"
        alignment += f", with k = {asked.k} anchors, {term}"
    if aligned.measured(folder, asked, question.selection).turns:
        alignment += (
            ". Unlike in that paper, all periods share one space, and a word's score is the log "
            "squared distance between its mean vectors before and after a cut, standardised "
            "against words of like frequency, at the cut where that is largest"
        )
    if not folder.has_texts:
        return f"{alignment}."
    settings = folder.settings.vectors
    trained = store.spaces(folder, asked.protocol, question.selection.where)
    protocol = asked.protocol + " (Liebeskind and Liebeskind)" * (asked.protocol == "continuous")
    return (
        f"Skip-gram vectors were trained for each period with gensim: protocol {protocol}, "
        f"{settings.dimensions} dimensions, window {settings.window}, {settings.epochs} epochs, "
        f"minimum count {trained.threshold}. {alignment}."
    )


METHODS = {
    "procrustes": Method("Procrustes", VectorOptions, rank, describe, needs_texts=False),
    "anchors": Method("Anchors", VectorOptions, rank, describe, needs_texts=False),
    "diachronic-anchors": Method(
        "Diachronic anchors", VectorOptions, rank, describe, needs_texts=False
    ),
    "continuous": Method("Continuous", VectorOptions, rank, describe),
}
