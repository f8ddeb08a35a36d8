"""The beer in its colour, its figures and its ranked styles."""

from html import escape
from typing import Final

import streamlit as st

from core.recipes import remarks
from core.recipes.brew import Brew
from core.recipes.classify import Answer, Ranked
from core.recipes.guides import Guide
from core.recipes.hints import most_helpful
from core.recipes.units import Units

from ..glass import glass
from ..notices import show_notes
from ..text import plain

_STYLES_SHOWN: Final = 6
_LIKELY, _VERY_LIKELY = 0.4, 0.75


def percent(share: float) -> str:
    return "<1%" if share < 0.005 else f"{min(share, 0.99):.0%}"


def show_answer(answer: Answer, guide: Guide, units: Units) -> None:
    brew = answer.brew
    if answer.other_drink:
        st.info(plain(": ".join(filter(None, (brew.recipe.name, remarks.not_beer(answer.other_drink))))))
        return
    ranked = answer.ranked if guide is Guide.CATEGORY else answer.ranked[:_STYLES_SHOWN]
    st.html(
        f'<section class="verdict" aria-label="The answer">{_headline(answer)}{_figures(brew, units)}'
        f'<ol class="ranking">{"".join(map(_bar, ranked))}</ol></section>'
    )
    show_notes(remarks.cautions(brew, units))
    lines = []
    if any(each.rule for each in ranked):
        lines.append(
            "“Rule” marks an answer that rests on the guidelines, not on learned labels. Its chance is untested."
        )
    if guide is not Guide.CATEGORY and (hint := most_helpful(brew)):
        lines.append(str(hint))
    if lines:
        st.caption("  \n".join(map(plain, lines)))


def _headline(answer: Answer) -> str:
    best, colour = answer.ranked[0], answer.brew.figures.srm
    sureness = (
        "Very likely"
        if best.probability >= _VERY_LIKELY
        else "Most likely"
        if best.probability >= _LIKELY
        else "Best guess"
    )
    detail = [f"{sureness}, at {percent(best.probability)}."]
    if best.rule:
        detail = [f"By rule: {best.rule}."]
    if best.code and best.probability >= _LIKELY:
        detail.append(
            f"Enter it in {best.code}{f', with {answer.base_style} as its base style' if answer.base_style else ''}."
        )
    return (
        f"<header>{'' if colour is None else glass(colour, 104)}<div>"
        f'<p class="recipe-name">{escape(answer.brew.recipe.name or "Your beer")}</p>'
        f"<h2>{escape(best.name)}</h2><p>{escape(' '.join(detail))}</p></div></header>"
    )


def _figures(brew: Brew, units: Units) -> str:
    vitals, cells = brew.vitals, []
    disagreeing = vitals.disagreeing()
    for name, value in vitals.used._asdict().items():
        other = "stated" if name in vitals.overruled else "computed"
        beside = (
            f"{other} <br>{units.figure(name, getattr(getattr(vitals, other), name))}" if name in disagreeing else ""
        )
        cells.append(
            f"<div><dt>{units.label(name)}</dt><dd>{units.figure(name, value)}<small>{beside}</small></dd></div>"
        )
    return f'<dl class="figures">{"".join(cells)}</dl>'


def _bar(style: Ranked) -> str:
    code = f'<span class="code">{style.code}</span>' if style.code else ""
    rule = f' <span class="tag" title="{escape(style.rule)}">rule</span>' if style.rule else ""
    return (
        f'<li class="{"ruled" if style.rule else ""}" style="--share: {style.probability:.1%}">'
        f"<span>{code}{escape(style.name)}{rule}</span><b>{escape(percent(style.probability))}</b></li>"
    )
