"""The Corpus page's view of the open study, and its rebuilding."""

from pathlib import Path

import pandas as pd
import streamlit as st

from semchange_core.corpus import inspection
from semchange_core.corpus.health import Finding
from semchange_core.study import home
from semchange_core.study.build import build_job, start_build
from semchange_core.study.drafts import restarter
from semchange_core.study.folder import MANIFEST, StudyFolder
from semchange_core.ui.corpus import parts
from semchange_core.ui.corpus import settings as corpus_settings
from semchange_core.ui.shared import shell, show, waiting
from semchange_core.ui.shared.access import read_only

_RANKING = home.APP_ROOT / "pages" / "shifted_words.py"


def this_study() -> None:
    path = shell.current_path()
    if not read_only() and not (path / MANIFEST).exists() and restarter(path):
        _build_state(path)
        return
    study = shell.current_study()
    folder, periods = study.folder, inspection.counted(len(study.periods), "period")
    if not folder.has_texts:
        listed = ", ".join(study.periods)
        show.sentence(
            f"“{study.name}” holds imported vectors for {periods}, and no texts: {listed}."
        )
        return
    corpus = folder.corpus
    show.sentence(f"“{study.name}” holds {inspection.describe(corpus.documents)}, in {periods}.")
    if not read_only():
        _build_state(path)
    verdict = st.empty()
    st.page_link(_RANKING, label="See which words changed", icon=":material/arrow_forward:")
    parts.amount_of_text(corpus.documents, corpus.document_periods, study.periods)
    st.subheader("Is it fit for this?")
    with waiting.section():
        findings = study.health()
        _health(findings)
        with verdict:
            show.sentence(_verdict(findings), "plain")
    st.subheader("How it was read")
    parts.notes([*study.contents.reading_notes(), *_lists(folder)])
    parts.skipped(study.contents.skipped())


def _build_state(path: Path) -> None:
    job = build_job(path)
    if job.running:
        waiting.watch(job)
    elif job.failure or job.file("json").exists() or not (path / MANIFEST).exists():
        reason = job.failure or "It was interrupted."
        st.warning(show.literal(f"The last build did not finish. {reason}"))
        if st.button("Go on building") and (restart := restarter(path)):
            restart()
            st.rerun()


def _verdict(findings: list[Finding]) -> str:
    titles = "; ".join(finding.title[0].lower() + finding.title[1:] for finding in findings)
    return f"Keep in mind, as explained below: {titles}." if titles else "It passes every check."


def _health(findings: list[Finding]) -> None:
    if not findings:
        show.sentence(
            "The checks of sizes, authors, genres, repeats and spelling found nothing.", "plain"
        )
    for finding in findings:
        with st.container(border=True):
            st.markdown(f"**{show.literal(finding.title)}**")
            show.sentence(finding.detail, "plain")
            show.sentence(finding.effect, "note")


def _lists(folder: StudyFolder) -> list[str]:
    lexicon = folder.settings.lexicon
    lists = {
        "Lemmatised as": [lexicon.lemmatise] if lexicon.lemmatise else [],
        "Merged spellings": [" = ".join(group) for group in lexicon.merge],
        "Phrases": list(lexicon.phrases),
        "Excluded words": list(lexicon.exclude),
    }
    return [f"{label}: {', '.join(entries)}." for label, entries in lists.items() if entries]


def rebuild() -> None:
    folder = shell.current_study().folder
    # Texts that the present periods leave out may have a place in the new ones.
    documents = pd.read_parquet(folder.corpus.folder / "documents.parquet")
    show.sentence(
        f"“{folder.name}” keeps its texts, so it can be rebuilt with other periods or words."
    )
    key = f"{folder.path}-{folder.manifest['key']}"
    settings = corpus_settings.choose(documents, folder.settings, key)
    name = st.text_input("Name of the new study", f"{folder.name} (rebuilt)", key=f"name-{key}")
    busy = build_job(folder.path).running
    with st.container(horizontal=True):
        copy = st.button("Build as a new study", type="primary", disabled=not name.strip())
        replace = st.button(
            "Replace this study",
            disabled=busy,
            help="Wait for the running build, or cancel it." if busy else "Your notes are kept.",
        )
    if copy or replace:
        out = home.new_study_path(name) if copy else folder.path
        start_build(folder.path, out, settings, name.strip() if copy else None, overwrite=replace)
        parts.open_study(out)
        st.rerun()
