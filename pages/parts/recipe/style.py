"""One style up close: how the recipe fits it, what its recipes use, and how to get there."""

from typing import Final

from core.recipes import advice, explain
from core.recipes.classify import Answer, Ranked
from core.recipes.draft import Draft
from core.recipes.guides.mapping import signs_of
from core.recipes.typical import typical

from ..templates import render
from .settings import Settings

_SECTIONS: Final = {"malt": "Malts", "hop": "Hops", "yeast": "Yeasts"}
_STAPLES_SHOWN: Final = 6


def draw_fit(answer: Answer, style: Ranked, settings: Settings) -> str:
    fit = explain.fit(answer.brew, settings.guide, style.name, settings.units)
    speaks_for, against = fit.speaks_for, fit.speaks_against
    if style.rule and style.probability >= 0.05:
        speaks_for = [f"By rule: {style.rule}.", *speaks_for]
    elif signs := signs_of(style.name, settings.guide):
        against = [*against, f"A beer counts as one when {signs}."]
    points = {"For": speaks_for, "Against": against}
    return render("recipe/fit.html", fit=fit, points=points, place=_place, units=settings.units)


def _place(span: explain.Range, figure: float) -> str:
    """How far along its bar a figure lies. The bar has room for the range and for the recipe's own value."""
    margin = (span.high - span.low) / 2 or 0.001
    start, end = span.low - margin, span.high + margin
    if span.value is not None:
        start, end = min(start, span.value - margin / 4), max(end, span.value + margin / 4)
    return f"{(figure - start) / (end - start):.1%}"


def draw_typical(style: Ranked, settings: Settings) -> str:
    usual = typical(settings.guide, style.name)
    return render(
        "recipe/typical.html",
        recipes=usual.recipes,
        staples={title: usual.commonest(section)[:_STAPLES_SHOWN] for section, title in _SECTIONS.items()},
        signs=signs_of(style.name, settings.guide),
        units=settings.units,
    )


def draw_advice(style: Ranked, start: advice.Plan, plan: advice.Plan, draft: Draft | None) -> str:
    """Only a `draft` can take the changes."""
    return render("recipe/advice.html", style=style.name, start=start, plan=plan, most=advice.MOST_STEPS, draft=draft)
