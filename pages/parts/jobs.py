"""The one download, import or training run that the Data page has going."""

import streamlit as st

from core.cli.background import Job
from core.data.access import is_private

from .text import plain


def may_manage_data() -> bool:
    return is_private(st.get_option("server.address"), st.get_option("server.allowedHosts"), st.context.headers)


@st.cache_resource(show_spinner=False)
def _latest() -> list[Job]:
    """Shared between tabs on purpose: there is one data folder."""
    return []


def is_busy() -> bool:
    return any(job.running for job in _latest())


def start(title: str, *arguments: str) -> None:
    if may_manage_data() and not is_busy():
        _latest()[:] = [Job(title, *arguments)]


def show_latest() -> None:
    for job in _latest():
        lines = "  \n".join(plain(message) for message in job.messages[-20:])
        if job.running:
            _watch(job)
        elif job.succeeded:
            st.success(f"**{plain(job.title)}: finished.**  \n{lines}")
        else:
            st.error(f"**{plain(job.title)}: did not finish.** What was here before is intact.  \n{lines}")


@st.fragment(run_every=0.7)
def _watch(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(border=True):
        st.progress(job.done, f"**{plain(job.title)}.** {plain(job.step)}")
        st.button("Stop", on_click=job.stop)
