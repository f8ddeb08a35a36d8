"""`nextpint next`."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .output import AsJson, print_table, say
from .table_options import Columns, DayFirst, table_choices

if TYPE_CHECKING:
    import pandas as pd

    from ..next_style.drinker import Drinker
    from ..next_style.forecast import Guess
    from ..next_style.models.base import Model

STYLES_WITH_BEERS = 5
STYLES_A_USER = 3


def next_style(
    log: Annotated[
        str,
        typer.Argument(metavar="LOG", help="An Untappd export, any table with a date and a style, or a stored log."),
    ],
    user: Annotated[str | None, typer.Option(help="Only this user.")] = None,
    replay: Annotated[bool, typer.Option("--replay", help="Also say how predictable one user's history is.")] = False,
    columns: Columns = None,
    day_first: DayFirst = None,
    as_json: AsJson = False,
) -> None:
    """Predict the style that each user will drink next."""
    from ..data.tables.log_files import open_log
    from ..next_style.reviewers import Roster

    with table_choices(columns, day_first) as choices:
        table = open_log(log, choices)
    for note in table.notes:
        say(note)
    roster = Roster(table.rows)
    if user is None and len(roster) == 1:
        (user,) = roster.search()
    drinker = None if user is None else roster.drinker(roster.named(user))
    if replay and drinker is None:
        raise InputError("--replay takes one person's history. Choose one with --user.")
    if as_json:
        _print_json_lines([_detailed_entry(drinker, replay)] if drinker else _entries(table.rows))
    elif drinker:
        _print_drinker(drinker, replay)
    else:
        _print_everyone(table.rows)


def _print_json_lines(entries: Iterable[dict[str, object]]) -> None:
    """An array with one user a line, so that a whole log's predictions are never in memory together."""
    for index, entry in enumerate(entries):
        print("," if index else "[", json.dumps(entry, allow_nan=False))
    print("]")


def _entries(rows: "pd.DataFrame") -> Iterator[dict[str, object]]:
    from ..next_style import models
    from ..next_style.forecast import after_latest
    from ..next_style.reviews import Reviews

    for user, lists in after_latest(models.load_all(), Reviews.of(rows)):
        yield _entry(user, lists)


def _entry(user: str, lists: dict["Model", list["Guess"]]) -> dict[str, object]:
    from ..next_style import models

    by_model = {
        model.key: [{"name": guess.name, "probability": round(guess.probability, 6)} for guess in guesses]
        for model, guesses in lists.items()
    }
    return {"user": user, "styles": by_model[models.DEFAULT.key], "models": by_model}


def _detailed_entry(drinker: "Drinker", replay: bool) -> dict[str, object]:
    from ..next_style.predictability import measure

    outlook = drinker.outlook()
    reasons = {guess.name: each for guess, each in zip(outlook.guesses, outlook.reasons, strict=True)}
    details: dict[str, object] = {"reasons": reasons, "untried": round(outlook.untried, 6)}
    if replay:
        found = measure(drinker)
        details["replay"] = found and {"cases": len(found.hits), "top_5": found.ours, "habit_top_5": found.habit}
    return _entry(drinker.reviews.users[0], drinker.every_model(len(drinker))) | details


def _print_drinker(drinker: "Drinker", replay: bool) -> None:
    from ..data.tables.beer_table import BeerTable
    from ..next_style.predictability import MIN_REVIEWS, measure
    from ..taste.suggest import beers_by_style

    outlook = drinker.outlook()
    beers = beers_by_style([guess.name for guess in outlook.guesses[:STYLES_WITH_BEERS]], BeerTable(drinker.log))
    rows = [
        (
            guess.name,
            f"{guess.probability:.1%}",
            "; ".join(reasons),
            ", ".join(f"{beer} ({brewery})" for beer, brewery in beers.get(guess.name, [])),
        )
        for guess, reasons in zip(outlook.guesses, outlook.reasons, strict=True)
    ]
    print_table(["Style", "Chance", "Why", "Try"], rows, f"After {drinker.style_name(-1)}, beer {len(drinker):,}")
    print(f"Chance of a style that is not in this history: {outlook.untried:.0%}")
    if replay:
        found = measure(drinker)
        print(found.summary() if found else f"A replay needs {MIN_REVIEWS} beers.")


def _print_everyone(rows: "pd.DataFrame") -> None:
    from ..next_style import models
    from ..next_style.forecast import after_latest
    from ..next_style.reviews import Reviews

    model = models.load(models.DEFAULT)
    table = [
        (user, *(f"{guess.name} {guess.probability:.0%}" for guess in lists[model][:STYLES_A_USER]))
        for user, lists in after_latest([model], Reviews.of(rows))
    ]
    print_table(["User", "Likeliest next", "Second", "Third"], table)
    say("Add --user NAME for one person's top ten, with reasons and beers.")
