"""All that a reader should know of a corpus before quoting its results."""

from contextlib import suppress

import pandas as pd

from semchange_core.corpus.health import Finding
from semchange_core.errors import TooLittleTextError
from semchange_core.study.study import Study

NONE_FOUND = "The checks of sizes, authors, genres and spelling found nothing."


def cautions(study: Study) -> list[Finding]:
    """Its health, and the spellings that were not merged."""
    found = study.health()
    with suppress(TooLittleTextError):
        if len(variants := study.spelling_variants()):
            return [*found, spellings(variants)]
    return found


def spellings(variants: pd.DataFrame) -> Finding:
    examples = variants.drop_duplicates("difference")[:3].itertuples()
    named = ", ".join(f"“{row.variant}” and “{row.word}”" for row in examples)
    return Finding(
        "Two spellings of a word",
        f"Words that seem to be spelled in two ways: {len(variants):,}, such as {named}.",
        "Each spelling counts as a word of its own, which can pass for change. “Rebuild”, on the "
        "Corpus page, can merge them.",
    )


def in_brief(found: list[Finding]) -> str:
    titles = "; ".join(one.title[0].lower() + one.title[1:] for one in found)
    return f"Keep in mind, as explained below: {titles}." if titles else ""
