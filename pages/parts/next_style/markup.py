"""The page's lists and tables as light HTML, which draws far sooner than a chart. Every name is escaped here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Final

import pandas as pd

from core.data import styles
from core.data.columns import BEER, TIME, TYPE
from core.next_style.drinker import Drinker, Outlook, place_of
from core.next_style.forecast import Guess
from core.next_style.models.base import BASELINE, OURS, PAPER, Model
from core.next_style.standings import RIVAL

from ..charts import style_colour, type_colour
from ..glass import glass

KINDS: Final = {OURS: "our model", PAPER: "the paper's", BASELINE: "baseline", RIVAL: "rival"}
TIMELINE_REVIEWS: Final = 200
_LANES: Final = 5

Cell = tuple[str, str]
"""A figure, and the small print under it."""


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.095 else f"{share:.1%}"


def day(time: pd.Timestamp) -> str:
    return f"{time.day} {time:%b %Y}"


def outlook_cards(outlook: Outlook, beers: Mapping[str, Sequence[tuple[str, str]]]) -> str:
    cards = []
    for place, (guess, reasons) in enumerate(zip(outlook.guesses, outlook.reasons, strict=True)):
        width = guess.probability / outlook.guesses[0].probability
        why = "; ".join(reasons)
        named = ", ".join(
            f"{escape(beer)} <small>({escape(maker)})</small>" for beer, maker in beers.get(guess.name, ())
        )
        cards.append(
            f'<li>{_pint(guess.name, 44 if place else 64)}<div class="about">'
            f'<div class="name"><span>{escape(guess.name)}</span><span>{percent(guess.probability)}</span></div>'
            f'<div class="bar" style="width: {width:.0%}; background: {style_colour(guess.name)}"></div>'
            f"<small>Why: {escape(why)}.</small>"
            + (f'<div class="beers"><b>Try</b> {named}</div>' if named else "")
            + "</div></li>"
        )
    return f'<ol class="next-cards" aria-label="Likeliest next styles">{"".join(cards)}</ol>'


def tapped_round(names: Sequence[str]) -> str:
    return _round(f"<li>{_pint(name, 24)}{escape(name)}</li>" for name in names)


def last_round(drinker: Drinker, known: int, count: int) -> str:
    """The last few of the first `known` beers, then the one that really came next, if any did."""

    def item(row: int) -> str:
        name, beer = drinker.style_name(row), drinker.log[BEER].iloc[row]
        detail = day(drinker.log[TIME].iloc[row]) + ("" if pd.isna(beer) else f" · {beer}")
        opening, label = ('<li class="actual">', "<b>Really next:</b> ") if row == known else ("<li>", "")
        return f"{opening}{_pint(name, 32)}<span>{label}{escape(name)}<small>{escape(detail)}</small></span></li>"

    return _round(map(item, range(max(0, known - count), min(known + 1, len(drinker)))))


def timeline(drinker: Drinker, known: int) -> str:
    """A tick a beer, in order, in a lane for each of the drinker's commonest types, around the chosen point."""
    start = max(0, min(known - TIMELINE_REVIEWS * 3 // 4, len(drinker) - TIMELINE_REVIEWS))
    shown = drinker.log.iloc[start : start + TIMELINE_REVIEWS]
    counts = drinker.log[TYPE].value_counts()
    lanes: dict[str, list[str]] = {str(name): [] for name in counts.index[counts > 0][:_LANES]}
    for offset, kind in enumerate(shown[TYPE]):
        later = ' class="later"' if start + offset >= known else ""
        title = escape(drinker.style_name(start + offset))
        tick = f'<i{later} style="left: {offset / len(shown):.1%}" title="{title}"></i>'
        lanes.setdefault(kind if kind in lanes else "Other types", []).append(tick)
    rows = "".join(
        f'<div class="lane" style="--lane: {type_colour(name)}"><small>{escape(name)}</small>'
        f'<div class="track">{"".join(ticks)}</div></div>'
        for name, ticks in lanes.items()
    )
    ends = "".join(f"<small>{day(time)}</small>" for time in shown[TIME].iloc[[0, -1]])
    return (
        f'<div class="next-timeline" role="img" aria-label="Beers {start + 1} to {start + len(shown)}, by type" '
        f'style="--now: {(known - start) / len(shown):.1%}; --step: {1 / len(shown):.2%}">'
        f'{rows}<div class="ends">{ends}</div></div>'
    )


def side_by_side(lists: Mapping[Model, Sequence[Guess]], actual: str | None) -> str:
    sections = []
    for model, guesses in lists.items():
        items = "".join(
            ('<li class="actual"><span>✓ ' if guess.name == actual else "<li><span>")
            + f"{escape(guess.name)}</span>"
            + (f"<span>{percent(guess.probability)}</span></li>" if model.gives_probabilities else "</li>")
            for guess in guesses
        )
        place = place_of(actual or "", guesses)
        verdict = "" if actual is None else f" · no.&nbsp;{place}" if place <= len(guesses) else " · missed"
        header = f"<header><b>{model.label}</b><small>{KINDS[model.kind]}{verdict}</small></header>"
        sections.append(f"<section>{header}<ol>{items}</ol></section>")
    return f'<div class="next-models">{"".join(sections)}</div>'


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], highlighted: str = "") -> str:
    def cell(tag: str, content: Cell) -> str:
        return f"<{tag}>{escape(content[0])}<small>{escape(content[1])}</small></{tag}>"

    head = "".join(f"<th>{escape(heading)}</th>" for heading in headings)
    body = "".join(
        ('<tr class="ours">' if name[0] == highlighted else "<tr>")
        + cell("th", name)
        + "".join(cell("td", figure) for figure in figures)
        + "</tr>"
        for name, *figures in rows
    )
    return f'<table class="next-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _round(items: Iterable[str]) -> str:
    return f'<ol class="next-round" aria-label="Beers, oldest first">{"".join(items)}</ol>'


def _pint(style: str, height: int) -> str:
    return glass(styles.resolve(style).srm, height)
