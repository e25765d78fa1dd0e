"""How do these terms, or these groups, differ?"""

from dataclasses import replace
from functools import partial

import streamlit as st

from semchange_core.errors import SemchangeError
from semchange_core.study.compare import MAX_TERMS
from semchange_core.ui.compare import views
from semchange_core.ui.shared import address, asking, controls, shell, show, terms, waiting
from semchange_core.usage.breakdown import group_column
from semchange_core.usage.wording import SYNTAX

VIEWS = {
    "Frequency": views.frequency,
    "Collocates": views.collocates,
    "Axis": views.axis,
    "Keywords": views.keywords,
}
GROUPS = 4  # shown until the user chooses


def retype(old: str, new: str) -> None:
    address.update(term=[new if one == old else one for one in typed])


st.title("Compare")
study = shell.current_study()
question = asking.question(study)
columns = list(study.contents.filter_choices())
typed = list(dict.fromkeys(st.query_params.get_all("term")))[:MAX_TERMS]
left, right = st.columns([3, 1])
left.multiselect(
    "Terms",
    list(dict.fromkeys([*typed, *study.sets.read(), *filter(None, [address.get("word")])])),
    accept_new_options=True,
    max_selections=MAX_TERMS,
    placeholder="Type a term and press Enter",
    help=show.literal(SYNTAX),
    **address.linked("term", typed),
)
by = address.chosen("by", columns) or group_column(question.selection)
linked = address.linked("by", by, lambda: address.update(show=None, of=None, group=None))
right.selectbox(
    "Split by", dict.fromkeys(filter(None, [*columns, by])), None, placeholder="Nothing", **linked
)

known = {}
for one in typed:
    try:
        known[one] = study.sets.term(one, question.selection)
    except SemchangeError as error:
        st.error(show.literal(error))
found = study.compare(list(known), question, by=by)

if by:
    offered = [str(group) for group in found.cells.groups]
    shown = [one for one in st.query_params.get_all("show") if one in offered] or offered[:GROUPS]
    st.multiselect("Groups in view", offered, **address.linked("show", shown))
    found = replace(found, groups=tuple(shown))
if known:
    show.sentence(found.summary)
    show.sentence(" ".join(found.notes), "note")
    with st.container(horizontal=True):
        for place, (one, term) in enumerate(known.items()):
            terms.forms(study, term, found.cells.kept, partial(retype, one), str(place))
with st.expander("Periods and filters"):
    controls.selection(study, question, scored=False)
    if question.selection.between:
        controls.groups(study, question)

view, tab = address.open_tab("tab", list(VIEWS), address.chosen("tab", list(VIEWS)))
with tab, waiting.section():
    if known or view == "Keywords":
        VIEWS[view](found)
    else:
        show.sentence(f"Type one or more terms above. {SYNTAX}", "plain")
