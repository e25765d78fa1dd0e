"""A build that did not finish, and the ways on from it."""

import streamlit as st

from semchange_core.storage.jobs import CANCELLED
from semchange_core.study.life import LifeCycle
from semchange_core.ui.shared import address
from semchange_core.ui.shared.callbacks import callback
from semchange_core.ui.shared.show import literal, sentence


def notice(life: LifeCycle, key: str, brief: bool = False) -> None:
    """For a study that is not being built just now."""
    plan, failure = life.plan, life.job.failure
    if plan is None:
        if failure not in (None, CANCELLED) and not brief:
            st.warning(literal(f"The last build left out its results. {failure}"))
        return
    reason = "" if brief else failure or "It was interrupted."
    st.warning(literal(f"{plan.task} did not finish. {reason}"))
    if not brief:
        kept = "Until it does, the study is as it was. " * life.has_input
        kept += "If you give up, your files and choices wait on the Corpus page." * bool(plan.draft)
        later = "The study can be used: a page computes what it lacks when you open it."
        sentence(later if plan.installed else kept, "note")
    with st.container(horizontal=True):
        go_on = callback()(life.start_again)
        st.button("Go on" if brief else "Go on building", f"go-on-{key}", on_click=go_on)
        if not brief:
            label = "Leave the rest for later" if plan.installed else "Give up this build"
            st.button(label, f"give-up-{key}", on_click=_give_up, args=[life])


@callback()
def _give_up(life: LifeCycle) -> None:
    life.give_up()
    if not life.has_input:
        address.update(**dict.fromkeys(address.CARRIED))
