"""The one download, import or training run that the app has going."""

from typing import Final

import streamlit as st

from core.cli.background import Job
from core.data.access import is_private

from .text import plain

_MOST_LINES: Final = 20


def may_manage_data() -> bool:
    return is_private(st.get_option("server.address"), st.get_option("server.allowedHosts"), st.context.headers)


@st.cache_resource(show_spinner=False)
def _latest() -> list[Job]:
    """Shared between tabs on purpose: there is one data folder."""
    return []


def is_busy() -> bool:
    return any(job.running for job in _latest())


def start(title: str, *arguments: str, place: str = "") -> None:
    """`place` names where on the Data page its progress and outcome belong."""
    if may_manage_data() and not is_busy():
        _latest()[:] = [Job(title, *arguments, place=place)]


def show_latest(place: str | None = None) -> None:
    """The job that was started at that place, or with none, anywhere."""
    for job in _latest():
        if place not in (None, job.place) or not may_manage_data():
            continue
        if job.running:
            _watch(job)
            continue
        outcome = "  \n".join(map(plain, job.outcome[:_MOST_LINES]))
        if job.succeeded:
            st.success(f"**{plain(job.title)}: finished.**  \n{outcome}")
        elif job.stopped:
            resumes = " Start it again and it goes on where it stopped." if "fetch" in job.arguments else ""
            st.info(f"**{plain(job.title)}: stopped.** What was here before is intact.{resumes}")
        else:
            st.error(f"**{plain(job.title)}: did not finish.**  \n{outcome}  \nWhat was here before is intact.")


@st.fragment(run_every=0.7)
def _watch(job: Job) -> None:
    if not job.running:
        st.rerun()
    with st.container(border=True):
        st.progress(job.done, f"**{plain(job.title)}.** {plain(job.step)}")
        st.button("Stop", on_click=job.stop)
