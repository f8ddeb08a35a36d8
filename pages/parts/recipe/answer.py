"""The beer in its colour, its figures and its ranked styles."""

from typing import Final

from core.recipes import remarks
from core.recipes.brew import Brew
from core.recipes.classify import Answer
from core.recipes.guides import Guide
from core.recipes.hints import most_helpful
from core.recipes.units import Units

from ..templates import chance, render
from .settings import Settings

_STYLES_SHOWN: Final = 6
_LIKELY, _VERY_LIKELY = 0.4, 0.75


def draw_answer(answer: Answer, settings: Settings) -> str:
    brew, is_category = answer.brew, settings.guide is Guide.CATEGORY
    if answer.other_drink:
        return render("recipe/answer.html", brew=brew, not_beer=remarks.not_beer(answer.other_drink))
    return render(
        "recipe/answer.html",
        brew=brew,
        not_beer="",
        ranked=answer.ranked if is_category else answer.ranked[:_STYLES_SHOWN],
        verdict=_verdict(answer),
        figures=_figures(brew, settings.units),
        cautions=remarks.cautions(brew, settings.units),
        hint=None if is_category else most_helpful(brew),
    )


def _verdict(answer: Answer) -> str:
    best = answer.ranked[0]
    is_likely = best.probability >= _LIKELY
    sureness = "Very likely" if best.probability >= _VERY_LIKELY else "Most likely" if is_likely else "Best guess"
    verdict = f"By rule: {best.rule}." if best.rule else f"{sureness}, at {chance(best.probability)}."
    base = f", with {answer.base_style} as its base style" if answer.base_style else ""
    return f"{verdict} Enter it in {best.code}{base}." if best.code and is_likely else verdict


def _figures(brew: Brew, units: Units) -> list[tuple[str, str, str, str]]:
    """Each one's label and value and, where they disagree, the source and value of the one that was not used."""
    vitals, figures = brew.vitals, []
    disagreeing = vitals.disagreeing()
    for name, value in vitals.used._asdict().items():
        other = "stated" if name in vitals.overruled else "computed"
        beside = (other, units.figure(name, getattr(getattr(vitals, other), name))) if name in disagreeing else ("", "")
        figures.append((units.label(name), units.figure(name, value), *beside))
    return figures
