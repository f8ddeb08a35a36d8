"""`nextpint train` and `nextpint evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .output import AsJson, print_json, print_table, progress_bar, say, write_tables

if TYPE_CHECKING:
    from ..data.artifacts import ModelPart, Results

Subjects = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[SUBJECT]...",
        help="explore, next_style, taste, flavours, menus or recipes. By default, all but menus.",
    ),
]


def train(
    subjects: Subjects = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
    out: Annotated[Path | None, typer.Option(help="By default, the data folder, where the app looks first.")] = None,
    as_json: AsJson = False,
) -> None:
    """Refit the models and result tables on the data present."""
    from .. import training
    from ..data.artifacts import retrained_folder

    destination = out or retrained_folder()
    parts = _announced(subjects)
    with progress_bar() as progress:
        results = training.train(parts, destination, seed, progress)
    _print_metrics(results, as_json)
    say(f"Saved in {destination}")


def evaluate(
    subjects: Subjects = None,
    out: Annotated[Path | None, typer.Option(help="Also write every result table under this folder.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rescore the models in use on the data present."""
    from .. import training

    parts = _announced(subjects)
    with progress_bar() as progress:
        results = training.evaluate(parts, progress)
    _print_metrics(results, as_json)
    if out:
        for name, each in results.items():
            write_tables(out / name, each.tables)


def _announced(subjects: list[str] | None) -> list["ModelPart"]:
    from .. import training

    wanted = training.parts(subjects or ())
    ready = training.ready(wanted)
    for part in wanted:
        if part not in ready:
            say(f"Skipping {part.name}, which needs {part.needs}.")
    return ready


def _print_metrics(results: dict[str, "Results"], as_json: bool) -> None:
    for name, each in results.items():
        for rows in each.left_out:
            say(f"Left out of {name}: {rows}")
        if each.why_unscored:
            say(f"Not scoring {name}: {each.why_unscored}.")
    results = {name: each for name, each in results.items() if not each.why_unscored}
    if as_json:
        print_json({name: {key: float(value) for key, value in each.metrics.items()} for name, each in results.items()})
        return
    for name, each in results.items():
        print_table(["Figure", "Value"], [(key, f"{value:.4g}") for key, value in each.metrics.items()], name)
