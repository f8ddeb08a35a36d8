"""`nextpint explore`."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .output import AsJson, print_json, print_table, progress_bar, say, write_tables
from .table_options import Columns, DayFirst, table_choices

if TYPE_CHECKING:
    import pandas as pd

    from ..explore.tables import Outcome
    from ..explore.view import Filters


class Attribute(StrEnum):
    STYLE = "style"
    TYPE = "type"
    BREWERY = "brewery"
    RATING = "rating"
    LOCATION = "location"


def explore(
    log: Annotated[str, typer.Argument(help="A file, a log's name such as log-2008, or dated-reviews.")],
    out: Annotated[Path | None, typer.Option(help="Write every chart's table to this folder, as CSV.")] = None,
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The first day to include.")] = None,
    until: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The last day to include.")] = None,
    types: Annotated[list[str] | None, typer.Option("--type", help="Count only reviews of this type.")] = None,
    min_reviews: Annotated[int, typer.Option(min=1, help="Only reviewers with at least this many.")] = 1,
    max_reviews: Annotated[int | None, typer.Option(min=1, help="Only reviewers with at most this many.")] = None,
    attributes: Annotated[list[Attribute] | None, typer.Option("--attribute", help="By default, all.")] = None,
    max_k: Annotated[int, typer.Option(min=1, max=10, help="The longest window to report.")] = 10,
    seed: Annotated[int, typer.Option(min=0, help="For the shuffles.")] = 0,
    columns: Columns = None,
    day_first: DayFirst = None,
    as_json: AsJson = False,
) -> None:
    """Measure a review log: information, repetition, careers, trends and which styles go together."""
    from ..explore import sources, tables
    from ..explore.view import Filters, type_named

    filters = Filters(
        min_reviews,
        max_reviews,
        since.date() if since else None,
        until.date() if until else None,
        tuple(map(type_named, types or ())),
    )
    if out and Path(log).resolve() in {(out / f"{name}.csv").resolve() for name in (*tables.TABLES, *tables.EXTRACTS)}:
        raise InputError(f"One of the tables would overwrite {log}. Choose another folder for --out.")
    found = {}
    outcomes = _outcomes(log, filters, seed, columns, day_first)
    for name, outcome in tables.with_extracts(outcomes).items():
        if isinstance(outcome, str):
            say(f"No {name} table: {outcome}")
        else:
            found[name] = tables.narrowed(outcome, attributes or (), max_k)
    if "summary" in found:
        for attribute in attributes or ():
            if found["summary"].iloc[0].get(f"with_{attribute}") == 0:
                say(f"No review here has a {attribute}, so no table has rows for it.")
    if filters.types:
        say(sources.TYPE_SHARES_NOTE)
    if out:
        write_tables(out, found)
        # A table left by an earlier run would pass for one of this log's.
        for name in outcomes.keys() - found.keys():
            (out / f"{name}.csv").unlink(missing_ok=True)
    if as_json:
        print_json({name: table.to_dict("records") for name, table in found.items()})
    else:
        _print_headlines(found)


def _outcomes(
    log: str, filters: "Filters", seed: int, columns: list[str] | None, day_first: bool | None
) -> dict[str, "Outcome"]:
    from ..data import store
    from ..data.tables.log_files import open_log
    from ..explore import sources, tables
    from ..explore.view import select

    if log == store.DATED_REVIEWS:
        if filters.min_reviews > 1 or filters.max_reviews:
            raise InputError("The dated reviews have no reviewers, so they cannot be filtered by activity.")
        say(sources.DATED_REVIEWS.limits)
        return {name: sources.dated_review_table(name, filters) for name in ("trends", "seasons")}
    if log in sources.LOGS and not store.has(log) and not Path(log).exists() and log in sources.available():
        if seed:
            raise InputError(f"--seed needs the data set {log}, which is not here: its tables are precomputed.")
        say(f"{log} is not here, so these are its precomputed tables. {sources.LOGS[log].limits}")
        return {name: sources.stored(log).table(name, filters) for name in tables.TABLES}

    with progress_bar() as progress:
        progress("Reading the log", 0)
        with table_choices(columns, day_first) as choices:
            table = open_log(log, choices)
        view = select(table.rows, filters)
        outcomes = tables.make_all(view, seed, progress)
    for note in (*table.notes, *([sources.LOGS[log].limits] if log in sources.LOGS else [])):
        say(note)
    if filters.types:
        say(sources.TYPE_FILTER_NOTE)
    if not view.is_crowd:
        say(sources.FEW_REVIEWERS_NOTE)
    return outcomes


def _print_headlines(found: dict[str, "pd.DataFrame"]) -> None:
    from ..explore import findings

    rows: list[tuple[object, ...]]
    if "summary" in found:
        summary = found["summary"].iloc[0]
        rows = [*findings.counts(summary).items(), *findings.favourites(summary).items()]
        print_table(["Figure", "Value"], rows, f"{summary['first_day']} to {summary['last_day']}")
    if "repetition_detail" in found:
        rows = [
            (row["attribute"], row["k"], *map(findings.percent, row[["observed", "own_mix", "random"]]))
            for _, row in found["repetition_detail"].query("k <= 3").iterrows()
        ]
        print_table(["Attribute", "k", "All alike", "By own mix", "At random"], rows, "Repetition")
    if "information" in found:
        rows = [
            (
                row["attribute"],
                row["k"],
                f"{row['bits']:.3f}",
                f"{row['shuffled_bits']:.3f}",
                "data has run out" if row["run_out"] else findings.with_interval(row, "corrected"),
                findings.with_interval(row, "held_out"),
            )
            for _, row in found["information"].query("k <= 3").iterrows()
        ]
        headings = ["Attribute", "k", "Paper's", "Shuffled", "Corrected (95%)", "Held out (95%)"]
        print_table(headings, rows, "Information about the next style, in bits")
    sentences = (("trends", findings.trend), ("seasons", findings.season))
    if rows := [(name, finding(found[name])) for name, finding in sentences if name in found]:
        print_table(["Table", "Finding"], rows, "Over time")
