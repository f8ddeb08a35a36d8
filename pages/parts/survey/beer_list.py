"""A list of beers, each with its answer buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from core.taste.picks import Pick
from core.taste.profile import DISLIKE, LIKE, Beer

from ..glass import beer_colour
from .visitor import FOLDER, explained, kept

_list = st.components.v2.component(
    "beer_list",
    html='<ol class="beer-list"></ol>',
    js=(FOLDER / "beer_list.js").read_text(encoding="utf-8"),
    isolate_styles=False,
)


@dataclass(frozen=True)
class Line:
    pick: Pick
    name: str = ""
    """In place of the beer's own."""
    badge: str = ""
    more_facts: tuple[str, ...] = ()


def facts(pick: Pick) -> list[str]:
    beer = pick.beer
    listed = [beer.style or "Style unknown"]
    if beer.abv is not None:
        listed.append(f"{beer.abv:g}% ABV")
    if beer.ibu is not None:
        listed.append(f"{beer.ibu:.0f} IBU")
    elif pick.estimated_ibu is not None:
        listed.append(f"{pick.estimated_ibu:.0f} IBU (estimated)")
    return listed


def percent(chance: float) -> str:
    """No beer is certain either way."""
    return f"{min(max(chance, 0.01), 0.99):.0%}"


def show_beers(lines: Sequence[Line], label: str, key: str, *, removable: bool = False) -> None:
    beers = {line.pick.beer.identity: line.pick.beer for line in lines}
    # A quick second tap can land on a row of the list as it was before the first.
    earlier: dict[str, Beer] = st.session_state.get(f"{key}-beers", {})
    st.session_state[f"{key}-beers"] = beers
    data = {"label": label, "beers": list(map(_row, lines)), "actions": ["like", "dislike", *["remove"] * removable]}
    _list(key=key, data=data, on_answer_change=lambda: _answer(key, earlier | beers))


def _row(line: Line) -> dict[str, object]:
    pick = line.pick
    answer = kept().profile.answer_to(pick.beer)
    return {
        "id": pick.beer.identity,
        "name": line.name or pick.beer.name,
        "brewery": pick.beer.brewery,
        "facts": " · ".join(
            fact.replace(" ABV", "\u00a0ABV").replace(" IBU", "\u00a0IBU") for fact in [*facts(pick), *line.more_facts]
        ),
        "reason": pick.reason,
        "chance": "" if pick.chance is None else percent(pick.chance),
        "colour": beer_colour(pick.srm),
        "badge": line.badge,
        "answer": "" if not answer or answer.opinion is None else "like" if answer.liked else "dislike",
        "rated": bool(answer and answer.rated),
    }


@explained
def _answer(key: str, beers: dict[str, Beer]) -> None:
    if (tap := st.session_state[key].get("answer")) and (beer := beers.get(tap["id"])):
        if tap["action"] == "remove":
            kept().remove(beer)
        else:
            kept().answer(beer, LIKE if tap["action"] == "like" else DISLIKE)
    # The list may be in a fragment, and an answer changes the whole page.
    st.rerun()
