"""`nextpint recommend`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import InputError
from .output import AsJson, print_json, print_table, say
from .table_options import Columns, table_choices

if TYPE_CHECKING:
    from ..data.tables.beer_table import BeerTable
    from ..taste.picks import Pick
    from ..taste.profile import Beer, Profile
    from ..taste.shelf import Shelf


def recommend(
    like: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A beer that you liked.")] = None,
    dislike: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A beer that you did not.")] = None,
    history: Annotated[Path | None, typer.Option(help="An Untappd export, or any table of beers and ratings.")] = None,
    profile: Annotated[Path | None, typer.Option(help="Answers exported from the Survey page.")] = None,
    among: Annotated[Path | None, typer.Option(help="Rank every beer of this tap list, not the catalogue.")] = None,
    count: Annotated[int, typer.Option(min=1, max=500)] = 10,
    caution: Annotated[int, typer.Option(min=0, max=8, help="From 0, surprise me, to 8, play it safe.")] = 1,
    engine: Annotated[str, typer.Option(help="next-pint, or HapBeer's naive-bayes or svm.")] = "next-pint",
    family: Annotated[list[str] | None, typer.Option(help="Only this family of styles, such as IPA.")] = None,
    min_abv: Annotated[float | None, typer.Option(min=0)] = None,
    max_abv: Annotated[float | None, typer.Option(min=0)] = None,
    alcohol_free: Annotated[bool, typer.Option("--alcohol-free", help="Only beers of 0.5% or less.")] = False,
    country: Annotated[str | None, typer.Option(help="Only breweries in this country.")] = None,
    state: Annotated[str | None, typer.Option(help="Only breweries in this state or region.")] = None,
    retired: Annotated[bool, typer.Option("--retired", help="Include beers that are no longer brewed.")] = False,
    columns: Columns = None,
    among_columns: Annotated[
        list[str] | None, typer.Option("--among-column", metavar="WHAT=HEADING", help="--column for the tap list.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Beers that you will probably like, from the catalogue or from a tap list."""
    from ..taste.engines import DEFAULT_ENGINE, ENGINES
    from ..taste.filters import Filters, as_listed
    from ..taste.profile import DISLIKE, LIKE, Answer
    from ..taste.shelf import current_shelf

    if engine not in ENGINES:
        raise InputError(f"There is no engine called {engine}. Choose from {', '.join(ENGINES)}.")
    filters = Filters(tuple(family or ()), min_abv, max_abv, alcohol_free, country, state, retired)
    if among and (engine != DEFAULT_ENGINE or replace(filters, retired=False) != Filters()):
        raise InputError("--among ranks every row with the default engine, so it takes no filter or --engine.")
    shelf = current_shelf()
    typed = [(name, _understood(name, shelf)) for name in [*(like or []), *(dislike or [])]]
    opinions = [LIKE] * len(like or []) + [DISLIKE] * len(dislike or [])
    answers = [Answer(beer, opinion) for (_, beer), opinion in zip(typed, opinions, strict=True) if beer]
    if both := {each.beer for each in answers if each.liked} & {each.beer for each in answers if not each.liked}:
        raise InputError(f"{both.pop().name} is named as both a like and a dislike.")
    person = _stored_answers(profile, history, columns if history else None, shelf).with_answers(answers)

    if among:
        beers = _ranked_taps(among, among_columns or (None if history else columns), shelf, person)
    else:
        found = ENGINES[engine](shelf, person).recommend(caution, as_listed(filters, shelf), count)
        beers = [_described(pick) for pick in found.picks]
        if found.remark:
            say(found.remark)
    understood = [{"typed": name, "name": beer and beer.name, "brewery": beer and beer.brewery} for name, beer in typed]
    if as_json:
        print_json({"understood": understood, "beers": beers})
    else:
        _print_readably(typed, beers)


def _understood(name: str, shelf: "Shelf") -> "Beer | None":
    from ..taste.typed_names import understood

    beer = understood(name, shelf)
    if beer is None:
        say(f"“{name}” is neither a beer in the catalogue nor a style, so it is left out.")
    elif not beer.key:
        say(f"“{name}” is not a beer in the catalogue, so it counts only as its style, {beer.style}.")
    return beer


def _stored_answers(profile: Path | None, history: Path | None, columns: list[str] | None, shelf: "Shelf") -> "Profile":
    from ..data.columns import TIME
    from ..data.limits import read_file
    from ..data.tables.beer_table import interpret
    from ..data.tables.grid import read_grid
    from ..taste import saved_profile
    from ..taste.history import read_ratings
    from ..taste.profile import Profile

    person = Profile()
    notes: tuple[str, ...] = ()
    if profile:
        loaded = saved_profile.from_file(read_file(profile))
        person, notes = shelf.linked_profile(loaded.profile), loaded.notes
    if history:
        with table_choices(columns, None) as choices:
            ratings = read_ratings(interpret(read_grid(read_file(history)), choices, [TIME]), shelf)
        person, notes = person.with_ratings(ratings.answers), (*notes, *ratings.notes, ratings.summary)
    for note in notes:
        say(note)
    return person


def _ranked_taps(path: Path, columns: list[str] | None, shelf: "Shelf", person: "Profile") -> list[dict[str, Any]]:
    from ..data.limits import read_file
    from ..taste import tap_list
    from ..taste.drinker import Drinker

    with table_choices(columns, None) as choices:
        table: BeerTable = tap_list.read_tap_list(read_file(path), shelf, choices)
    for note in table.notes:
        say(note)
    return [
        _described(tap.pick)
        | {
            "name": tap.name,
            "known_as": tap.known_as and tap.known_as.name,
            "price": tap.price,
            "serving": tap.serving,
            "best_value": tap.best_value,
        }
        for tap in tap_list.rank(table, Drinker(shelf, person))
    ]


def _described(pick: "Pick") -> dict[str, Any]:
    beer = pick.beer
    return {
        "name": beer.name,
        "brewery": beer.brewery or None,
        "style": beer.style or None,
        "abv": beer.abv,
        "ibu": pick.estimated_ibu if beer.ibu is None else beer.ibu,
        "ibu_estimated": pick.estimated_ibu is not None,
        "probability": None if pick.chance is None else round(pick.chance, 4),
        "reason": pick.reason,
    }


def _name(beer: dict[str, Any]) -> str:
    known_as = beer.get("known_as") or beer["name"]
    return f"{beer['name']}{f' (taken as {known_as})' * (known_as.casefold() != beer['name'].casefold())}"


def _price(beer: dict[str, Any]) -> str:
    if not beer.get("price"):
        return ""
    return ", ".join(filter(None, [f"{beer['price']:.2f}", beer["serving"], "best value" * beer["best_value"]]))


def _print_readably(typed: list[tuple[str, "Beer | None"]], beers: list[dict[str, Any]]) -> None:
    for name, beer in typed:
        if beer and beer.key:
            say(f"“{name}” is {beer.name} ({beer.brewery}).")
    rows = [
        {
            "Beer": _name(beer),
            "Brewery": beer["brewery"] or "",
            "Style": beer["style"] or "",
            "ABV": "" if beer["abv"] is None else f"{beer['abv']:g}%",
            "IBU": "" if beer["ibu"] is None else f"{'about ' * beer['ibu_estimated']}{beer['ibu']:.0f}",
            "Price": _price(beer),
            "Chance": "" if beer["probability"] is None else f"{beer['probability']:.0%}",
            "Why": beer["reason"],
        }
        for beer in beers
    ]
    if rows:
        headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
        print_table(headings, [[row[heading] for heading in headings] for row in rows])
