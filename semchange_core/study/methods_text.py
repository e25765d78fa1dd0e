"""A methods paragraph for a paper."""

from dataclasses import replace

from semchange_core.change.ranking import Ranking
from semchange_core.study.aside import Aside
from semchange_core.study.build import versions
from semchange_core.study.change import CONTEXT
from semchange_core.study.contents import Contents
from semchange_core.study.folder import StudyFolder
from semchange_core.study.ranking import METHODS
from semchange_core.study.vectors import ranking as by_vectors
from semchange_core.study.word import vector_options


def paragraph(folder: StudyFolder, ranking: Ranking, vectors: bool, dating: str | None) -> str:
    """`vectors` says whether any are shown; `dating` names the split of a dater that is."""
    question, method = ranking.question, METHODS[ranking.question.method]
    parts = [_texts(folder, ranking), CONTEXT.describe(folder, question) * folder.has_texts]
    parts.append(method.describe(folder, question))
    if vectors:
        options = vector_options(question)
        shown = options if options is question.options else replace(options, method="procrustes")
        parts.append(by_vectors.describe(folder, replace(question, options=shown)))
    parts.append(f"The ranking is by the method “{method.label}”. {ranking.summary}")
    if dating:
        parts.append(
            "Passages were dated by semchange's default stack of linear classifiers, on the task "
            f"of Liebeskind and Liebeskind (2020), and scored with each {dating} held out."
        )
    now, then = (
        ", ".join(f"{name} {version}" for name, version in found.items())
        for found in (versions(), folder.manifest["versions"])
    )
    parts.append(f"The seed was {folder.seed}, and the software {now}.")
    if now != then:
        parts.append(f"The study was first built with {then}.")
    return " ".join(dict.fromkeys(filter(None, parts)))


def _texts(folder: StudyFolder, ranking: Ranking) -> str:
    contents, lexicon, selection = (
        Contents(folder),
        folder.settings.lexicon,
        ranking.question.selection,
    )
    origin = (
        "the American Presidency Project" if contents.source == "demo" else f"“{contents.source}”"
    )
    periods = selection.pair or folder.periods
    span = f"from {origin} with semchange, in {len(periods)} periods: {', '.join(periods)}"
    if not folder.has_texts:
        return f"We analysed word vectors {span}."
    decisions = {
        f"lemmatised with simplemma ({lexicon.lemmatise})": lexicon.lemmatise,
        f"merged ({'; '.join('/'.join(group) for group in lexicon.merge)})": lexicon.merge,
        f"joined into phrases ({', '.join(lexicon.phrases)})": lexicon.phrases,
        f"excluded ({', '.join(lexicon.exclude)})": lexicon.exclude,
    }
    steps = ["put in lower case and normalised", *filter(decisions.get, decisions)]
    aside = Aside(folder.corpus.under(selection.where)).methods()
    analysed = f"We analysed {contents.describe(selection)} {span}."
    return f"{analysed} Words were {', '.join(steps)}. {aside}".strip()
