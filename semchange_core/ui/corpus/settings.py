"""Choosing periods, word lists and training settings, before a build or a rebuild."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import streamlit as st

from semchange_core.corpus import inspection
from semchange_core.corpus.fitness import outlook
from semchange_core.corpus.periods import PeriodRule, assign_periods, parse_edges
from semchange_core.corpus.tokeniser import Lexicon, Tokeniser
from semchange_core.errors import SemchangeError
from semchange_core.study.drafts import build_seconds
from semchange_core.study.settings import Settings
from semchange_core.ui.corpus import parts
from semchange_core.ui.shared import show
from semchange_core.vectors.settings import VectorSettings

_AUTOMATIC, _NAMED, _WIDTH, _EDGES = "Automatic", "Named periods", "Equal widths", "Chosen edges"
_LANGUAGES = (
    "bg Bulgarian, ca Catalan, cs Czech, da Danish, nl Dutch, en English, enm Middle English, "
    "et Estonian, fi Finnish, fr French, de German, el Greek, hi Hindi, hu Hungarian, "
    "is Icelandic, id Indonesian, ga Irish, it Italian, la Latin, lv Latvian, lt Lithuanian, "
    "nb Norwegian Bokmål, nn Norwegian Nynorsk, fa Persian, pl Polish, pt Portuguese, "
    "ro Romanian, ru Russian, hbs Serbo-Croatian, sk Slovak, sl Slovene, es Spanish, sv Swedish, "
    "tr Turkish, uk Ukrainian, cy Welsh"
)


def choose(
    documents: pd.DataFrame, start: Settings, key: str, keep: Callable[[Settings], object]
) -> Settings:
    """Draw the controls. Settings that cannot be built raise, so no build is offered for them."""
    st.subheader("Periods")
    rule = _period_rule(documents, start.periods, key)
    periods = assign_periods(documents, rule)
    show.notes([periods.note])
    if unplaced := int((periods.codes < 0).sum()):
        st.warning(
            f"{inspection.counted(unplaced, 'text')} in none of these periods will be skipped."
        )
    parts.amount_of_text(documents, periods.codes, periods.labels, periods.edges)
    for caution in outlook(documents, periods.codes):
        st.warning(show.literal(caution))
    st.subheader("Build")
    with st.expander("Words: lemmas, spellings, phrases and exclusions"):
        lexicon = _lexicon(start.lexicon, key)
    with st.expander("Training"):
        vectors, seed = _training(start, key)
    keep(settings := replace(start, periods=rule, lexicon=lexicon, vectors=vectors, seed=seed))
    Tokeniser(replace(lexicon, lemmatise=None)).split("a")  # refuses lists that cannot be applied
    first, whole = map(_roughly, build_seconds(int(documents["words"].sum()), vectors))
    rest = f", and the word vectors and the dater {whole}" * (whole != first)
    show.sentence(
        f"The first ranking should take {first}{rest}. "
        "You can use the dashboard or reload this page meanwhile.",
        "plain",
    )
    return settings


def _roughly(seconds: float) -> str:
    if seconds < 45:
        return "under a minute"
    minutes = max(1, round(seconds / 60))
    amount, unit = (minutes, "minute") if minutes < 90 else (round(minutes / 60), "hour")
    return f"about {inspection.counted(amount, unit)}"


def _period_rule(documents: pd.DataFrame, start: PeriodRule, key: str) -> PeriodRule:
    default = assign_periods(documents, PeriodRule())
    kinds = [_NAMED if default.named else _AUTOMATIC]
    if inspection.year_span(documents):
        kinds += [_WIDTH, _EDGES]
    first = _WIDTH if start.every else _EDGES if start.edges else kinds[0]
    first = first if first in kinds else kinds[0]
    kind = st.radio(
        "Divide the texts by",
        kinds,
        kinds.index(first),
        horizontal=True,
        key=f"by-{key}",
        persist_state="session",
    )
    if kind == _WIDTH:
        width = st.number_input(
            "Years in a period",
            1,
            10_000,
            start.every or 10,
            key=f"every-{key}",
            persist_state="session",
            width=200,
        )
        return PeriodRule(every=width)
    if kind == _EDGES:
        typed = st.text_input(
            "Years that open a new period",
            ", ".join(map(str, start.edges or default.edges or _edges_by_date(documents))),
            help="With commas between. Write 44 BC as -44.",
            key=f"edges-{key}",
            persist_state="session",
        )
        return PeriodRule(edges=parse_edges(typed))
    if kind == _NAMED:
        kept = start.order if {*start.order} & {*default.labels} else ()
        order = _reordered(kept or default.labels, key)
        return PeriodRule(order=order if kept or order != default.labels else ())
    return PeriodRule()


def _edges_by_date(documents: pd.DataFrame) -> tuple[int, ...]:
    try:
        return assign_periods(documents.assign(named_period=None), PeriodRule()).edges
    except SemchangeError:
        return ()


def _reordered(labels: tuple[str, ...], key: str) -> tuple[str, ...]:
    state = f"order-{key}"
    if sorted(st.session_state.get(state, ())) != sorted(labels):
        st.session_state[state] = list(labels)
    order: list[str] = st.session_state[state]

    def move(label: str, step: int) -> None:
        place = order.index(label)
        order.insert(max(place + step, 0), order.pop(place))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = st.selectbox("Period to move", labels, key=f"move-{key}", width=260)
        st.button("Move earlier", on_click=move, args=(label, -1), disabled=label == order[0])
        st.button("Move later", on_click=move, args=(label, 1), disabled=label == order[-1])
    show.sentence("From earliest to latest: " + " → ".join(order), "plain")
    return tuple(order)


def _lexicon(start: Lexicon, key: str) -> Lexicon:
    languages = dict(entry.split(" ", 1) for entry in _LANGUAGES.split(", "))
    codes = list(dict.fromkeys([None, *languages, start.lemmatise]))
    language = st.selectbox(
        "Lemmatise",
        codes,
        codes.index(start.lemmatise),
        lambda code: languages.get(code, code) if code else "No: count words as they are written",
        key=f"lemmatise-{key}",
        persist_state="session",
        help="Count “ships” as “ship”. It ignores context and knows mostly modern spellings.",
    )

    def entries(label: str, kept: tuple[str, ...], example: str, explanation: str) -> list[str]:
        typed = st.text_area(
            label,
            "\n".join(kept),
            placeholder=example,
            help=explanation,
            key=f"{label}-{key}",
            persist_state="session",
        )
        return typed.splitlines()

    groups = entries(
        "Spellings to merge, a line for each word",
        tuple(", ".join(group) for group in start.merge),
        "ius, jus",
        "The first spelling on a line stands for the others.",
    )
    phrases = entries(
        "Phrases to join, one a line", start.phrases, "human rights", "Each counts as one word."
    )
    excluded = entries(
        "Words to exclude, one a line", start.exclude, "applause", "Passages still show them."
    )
    return Lexicon.from_lines(language, groups, phrases, excluded)


def _training(start: Settings, key: str) -> tuple[VectorSettings, int]:
    def number(label: str, value: int, least: int, explanation: str) -> int:
        return st.number_input(
            label,
            least,
            value=value,
            help=explanation,
            key=f"{label}-{key}",
            persist_state="session",
        )

    kept = start.vectors
    with st.container(horizontal=True):
        size = number("Dimensions", kept.dimensions, 2, "How many numbers describe a word.")
        window = number("Window", kept.window, 1, "How many words on each side are its context.")
        epochs = number("Epochs", kept.epochs, 1, "How often training goes through the texts.")
        least = number(
            "Minimum count",
            kept.min_count or 0,
            0,
            "The uses that a word needs in a period to get a vector. 0 suits it to the corpus.",
        )
        seed = number("Seed", start.seed, 0, "The same seed gives the same numbers.")
    return VectorSettings(size, window, epochs, least or None), seed
