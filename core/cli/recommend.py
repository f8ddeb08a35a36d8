"""`nextpint recommend`."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from .output import AsJson, print_json, print_table, records, say
from .table_options import Columns, table_choices


def recommend(
    like: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A beer that you liked.")] = None,
    dislike: Annotated[list[str] | None, typer.Option(metavar="NAME", help="A beer that you did not.")] = None,
    history: Annotated[Path | None, typer.Option(help="An Untappd export, or any table of beers and ratings.")] = None,
    profile: Annotated[Path | None, typer.Option(help="Answers exported from the Survey page.")] = None,
    among: Annotated[
        list[Path] | None,
        typer.Option(help="Rank this menu (text, table, photo or PDF) instead. Repeat it for each page."),
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=500)] = 10,
    caution: Annotated[int, typer.Option(min=0, max=8, help="From 0, surprise me, to 8, play it safe.")] = 1,
    engine: Annotated[str, typer.Option(help="next-pint, or HapBeer's naive-bayes or svm.")] = "next-pint",
    bias: Annotated[float | None, typer.Option(help="HapBeer's, for naive-bayes, in place of --caution.")] = None,
    family: Annotated[list[str] | None, typer.Option(help="Only this family of styles, such as IPA.")] = None,
    min_abv: Annotated[float | None, typer.Option(min=0)] = None,
    max_abv: Annotated[float | None, typer.Option(min=0)] = None,
    alcohol_free: Annotated[bool, typer.Option("--alcohol-free", help="Only beers of 0.5% or less.")] = False,
    country: Annotated[str | None, typer.Option(help="Only breweries in this country.")] = None,
    state: Annotated[str | None, typer.Option(help="Only breweries in this state or region.")] = None,
    retired: Annotated[bool, typer.Option("--retired", help="Include beers that are no longer brewed.")] = False,
    gluten_free: Annotated[
        bool, typer.Option("--gluten-free", help="Only beers with no barley, wheat or rye.")
    ] = False,
    flavour: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="A flavour to have, such as fruity.")
    ] = None,
    avoid: Annotated[list[str] | None, typer.Option(metavar="WORD", help="A flavour not to have.")] = None,
    similar_to: Annotated[str | None, typer.Option(metavar="NAME", help="Only beers like this one.")] = None,
    where: Annotated[
        str | None, typer.Option(metavar="COUNTRY", help="Where you drink, or anywhere. By default, as your beers say.")
    ] = None,
    columns: Columns = None,
    among_columns: Annotated[
        list[str] | None, typer.Option("--among-column", metavar="WHAT=HEADING", help="--column for the tap list.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Beers that you will probably like, from the catalogue or from a tap list."""
    from ..api import recommendations

    say_once = cache(say)
    with table_choices(columns, None) as choices, table_choices(among_columns, None) as among_choices:
        table = recommendations.recommend(
            like,
            dislike,
            history,
            among or None,
            profile=profile,
            count=count,
            caution=caution,
            engine=engine,
            bias=bias,
            family=family,
            min_abv=min_abv,
            max_abv=max_abv,
            alcohol_free=alcohol_free,
            country=country,
            state=state,
            retired=retired,
            gluten_free=gluten_free,
            flavour=flavour,
            avoid=avoid,
            similar_to=similar_to,
            where=where,
            columns=choices.headings,
            among_columns=among_choices.headings,
            on_note=say,
            progress=lambda step, _: say_once(f"{step}…"),
        )
    understood, beers = table.attrs["understood"], records(table)
    favoured, others = table.attrs.get("where"), table.attrs.get("other_kinds", [])
    if as_json:
        apart = {"set_apart": table.attrs["set_apart"]} if among else {}
        print_json({"understood": understood, "beers": beers, "where": favoured, "other_kinds": others} | apart)
        return
    for each in understood:
        if each["brewery"]:
            say(f"“{each['typed']}” is {each['name']} ({each['brewery']}).")
    if favoured and not where:
        say(f"Your beers suggest {favoured}, so the list favours what is found there. --where changes that.")
    _print_beers(beers)
    _print_beers(others, "For a change: well-rated beers of other kinds")


def _name(beer: dict[str, Any]) -> str:
    known_as = beer.get("known_as") or beer["name"]
    is_renamed = known_as.casefold() != beer["name"].casefold()
    return f"{beer['name']} (taken as {known_as})" if is_renamed else str(beer["name"])


def _price(beer: dict[str, Any]) -> str:
    if not beer.get("price"):
        return ""
    assumed = beer["assumed_size"] and f"taken as {beer['assumed_size']}"
    value = ["best value", assumed] if beer["best_value"] else []
    return ", ".join(filter(None, [f"{beer['price']:.2f}", beer["serving"], *value]))


def _print_beers(beers: list[dict[str, Any]], title: str = "") -> None:
    rows = [
        {
            "Beer": _name(beer),
            "Brewery": beer["brewery"] or "",
            "Style": beer["style"] or "",
            "ABV": "" if beer["abv"] is None else f"{beer['abv']:g}%",
            "IBU": "" if beer["ibu"] is None else f"{'about ' if beer['ibu_estimated'] else ''}{beer['ibu']:.0f}",
            "Flavours": beer["flavours"] and beer["flavours"] + (" (estimated)" if beer["flavours_estimated"] else ""),
            "Price": _price(beer),
            "Chance": "" if beer["probability"] is None else f"{beer['probability']:.0%}",
            "Why": beer["reason"],
        }
        for beer in beers
    ]
    if rows:
        headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
        print_table(headings, [[row[heading] for heading in headings] for row in rows], title)
