"""One word of a study: the evidence in its uses, and what the vectors say."""

from dataclasses import replace
from typing import Any

import pandas as pd

from semchange_core.change import wording
from semchange_core.change.context import measure as context
from semchange_core.change.contract import Comparison
from semchange_core.change.evidence.word import WordEvidence
from semchange_core.errors import TooLittleTextError, WordError, unknown_choice
from semchange_core.study import change, encoder
from semchange_core.study.folder import StudyFolder
from semchange_core.study.vectors import ranking as vectors
from semchange_core.study.vectors import store
from semchange_core.study.vectors.word import WordVectors

_ROW = ("score", "low", "high", "q", "onset_first", "onset_last", "shape", "flags")
_PARTS = ("word", "onset", "verdict", "passages", "company", "senses", "course", "frequency")


def evidence(folder: StudyFolder, typed: str, asked: Comparison) -> WordEvidence:
    if asked.method not in ("context", "encoder"):
        raise unknown_choice("measure of a word's uses", asked.method, ("context", "encoder"))
    corpus = folder.corpus
    word_id = corpus.word_id(typed)
    base, space = change.analysis(folder, asked), change.space(folder)
    plain = WordEvidence(
        base, context.context_sampler(corpus, space, base.units, folder.seed), space, word_id
    )
    if asked.method != "encoder" or not plain.row:
        return plain
    return replace(
        plain,
        analysis=encoder.analysed(*encoder.request(folder, replace(asked, words=(plain.word,)))),
        sampler=encoder.sampler(folder, base, encoder.model_of(asked)),
    )


def has_vectors(folder: StudyFolder) -> bool:
    """Whether the papers' methods can answer without training first."""
    return not folder.has_texts or all(
        store.trained.ready(folder, protocol, ()) for protocol in store.protocols(folder)
    )


def record(
    folder: StudyFolder, typed: str, found: WordEvidence | None, protocol: str
) -> dict[str, Any]:
    """All that is known of a word without training anything. `found` is None without texts."""
    told: dict[str, Any] = {
        **dict.fromkeys(_ROW),
        "passages": pd.DataFrame(columns=["use"]),
        "company": pd.DataFrame(columns=["change"]),
        "senses": pd.DataFrame(),
        "neighbours": pd.DataFrame(columns=["period", "neighbour", "similarity"]),
        "agreement": pd.DataFrame(),
        "notes": [],
    }
    if found:
        hidden = () if found.onset else ("onset_first", "onset_last", "shape")
        told |= {name: getattr(found.row, name, None) for name in _ROW if name not in hidden}
        told |= {name: getattr(found, name) for name in _PARTS} | {
            "notes": [found.caution] if found.caution else []
        }
    else:
        moved = WordVectors.of(folder, typed, protocol)
        told |= {"word": moved.word, "onset": moved.change_point(), "verdict": moved.timing}
    if found and not has_vectors(folder):
        told["neighbours"] = found.typical_company().assign(similarity=None)
        told["notes"].append(
            "This study's vectors are not trained yet, so these neighbours are the words that "
            "stand near it. Build the stage “vectors” for words of like use."
        )
        return told
    try:
        told["neighbours"] = vectors.neighbours(folder, typed, protocol)
        told["agreement"] = vectors.agreement(folder, typed)
        told["notes"].append(wording.agreement(told["agreement"]))
    except (WordError, TooLittleTextError) as error:
        told["notes"].append(str(error))
    return told
