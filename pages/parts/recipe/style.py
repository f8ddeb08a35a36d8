"""One style up close: how the recipe fits it, what its recipes use, and how to get there."""

from collections.abc import Sequence
from html import escape
from typing import Final

import streamlit as st

from core.recipes import advice, explain
from core.recipes.classify import Answer, Ranked
from core.recipes.guides import Guide
from core.recipes.guides.mapping import signs_of
from core.recipes.typical import Staple, typical
from core.recipes.units import Units

from ..glass import beer_colour
from ..text import plain
from . import source
from .answer import percent

_SECTIONS: Final = {"malt": "Malts", "hop": "Hops", "yeast": "Yeasts"}
_STAPLES_SHOWN: Final = 6


def pick_style(answer: Answer, guide: Guide) -> Ranked:
    """The leader, until the brewer picks another."""
    by_name = {each.name: each for each in answer.ranked}
    picked = st.selectbox(
        "Compare with any style",
        sorted(by_name),
        index=None,
        placeholder=f"{answer.ranked[0].name} (the best match)",
        key=f"recipe-style-{guide}",
        persist_state="session",
    )
    return by_name[picked] if picked else answer.ranked[0]


def show_fit(answer: Answer, guide: Guide, style: Ranked, units: Units) -> None:
    fit = explain.fit(answer.brew, guide, style.name, units)
    speaks_for, against = fit.speaks_for, fit.speaks_against
    if style.rule and style.probability >= 0.05:
        speaks_for = [f"By rule: {style.rule}.", *speaks_for]
    elif signs := signs_of(style.name, guide):
        against = [*against, f"A beer counts as one when {signs}."]
    st.html(
        f'<div class="ranges">{"".join(_range_bar(each, units) for each in fit.ranges)}</div>'
        f'<div class="reasons">{_points("For", speaks_for)}{_points("Against", against)}</div>'
    )
    if not fit.ranges:
        st.caption("This style has no ranges of its own: they are those of the base beer.")
    elif not fit.ranges_are_official:
        st.caption("The guide gives no ranges for this, so the bars span the middle 80% of its home-brew recipes.")


def _range_bar(span: explain.Range, units: Units) -> str:
    name, value = span.figure, span.value
    margin = (span.high - span.low) / 2 or 0.001
    start, end = span.low - margin, span.high + margin
    if value is not None:
        start, end = min(start, value - margin / 4), max(end, value + margin / 4)

    def place(figure: float) -> str:
        return f"{(figure - start) / (end - start):.1%}"

    band = f"--from: {place(span.low)}; --to: {place(span.high)}"
    if name == "srm":
        band += f"; --band: linear-gradient(90deg, {beer_colour(span.low)}, {beer_colour(span.high)})"
    marker = "" if value is None else f'<i style="left: {place(value)}"></i>'
    verdict, out = ("", " ▲", " ▼")[span.side], "out" if span.side else ""
    limits = f"{units.figure(name, span.low).removesuffix(' °P').removesuffix('%')}–{units.figure(name, span.high)}"
    return (
        f'<span>{units.label(name)}</span><b class="{out}">{units.figure(name, value)}{verdict}</b>'
        f'<div class="track {out}" style="{band}">{marker}</div><small>{limits}</small>'
    )


def _points(title: str, points: Sequence[str]) -> str:
    items = "".join(f"<li>{escape(each)}</li>" for each in points) or '<li class="none">Nothing stands out.</li>'
    return f'<div class="{title.lower()}"><h3>{title}</h3><ul>{items}</ul></div>'


def show_typical(guide: Guide, style: Ranked, units: Units) -> None:
    usual = typical(guide, style.name)
    if not usual.recipes:
        signs = signs_of(style.name, guide)
        st.info(
            plain(
                "Too few of the home-brew recipes are of this style."
                + (f" A beer counts as one when {signs}." if signs else "")
            )
        )
        return
    lists = "".join(
        f'<div><h3>{title}</h3><ol class="ranking">'
        f"{''.join(_staple(each, units) for each in usual.commonest(section)[:_STAPLES_SHOWN])}</ol></div>"
        for section, title in _SECTIONS.items()
    )
    st.html(f'<div class="staples">{lists}</div>')
    st.caption(f"The share of {usual.recipes:,} home-brew recipes of this style that use each, and the usual amount.")


def _staple(staple: Staple, units: Units) -> str:
    amount = {"malt": f"{staple.amount:.0%} of the grist", "hop": units.hop_rate(staple.amount)}.get(staple.section, "")
    return (
        f'<li style="--share: {staple.users:.1%}"><span>{escape(staple.name)}<small>{amount}</small></span>'
        f"<b>{staple.users:.0%}</b></li>"
    )


def show_advice(answer: Answer, guide: Guide, style: Ranked, model: str, units: Units, *, can_apply: bool) -> None:
    start, plan = advice.toward(answer.brew, guide, style.name, model, units)
    if not plan.steps:
        st.info(
            plain(f"It already reads as {style.name}. Pick another style above to see the way there.")
            if start.leads
            else plain(f"No {advice.MOST_STEPS} changes that were tried bring it much closer to {style.name}.")
        )
        return
    count = "One change takes" if len(plan.steps) == 1 else f"{len(plan.steps)} changes take"
    headline = f"{count} {style.name} from {percent(start.probability)} to {percent(plan.probability)}"
    steps = "".join(
        f"<li><span>{escape(change.words)}</span><b>{escape(percent(probability))}</b></li>"
        for change, probability in plan.steps
    )
    outcome = "" if plan.leads else ", though not to first place"
    st.html(f'<div class="plan"><h3>{escape(headline + outcome)}</h3><ol>{steps}</ol></div>')
    rule = " This style rests on a rule, so its figure is untested." if plan.by_rule else ""
    st.caption(f"Each figure comes from running the changed recipe through the model.{rule}")
    if can_apply:
        st.button("Make these changes", on_click=source.replace, args=(plan.recipe,), type="primary")
