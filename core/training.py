"""Refits and rescores every subject package's models on the data present."""

import json
import shutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Final

from .choices import chosen
from .data import artifacts, store
from .data.artifacts import Bundle, ModelPart, Results
from .data.folder import flush_to_disk, sha256, workspace
from .errors import StorageError
from .progress import Progress, in_steps, silent, within

DEFAULT_SEED: Final = 0
SUBJECTS: Final = {
    "explore": "explore",
    "next_style": "next_style",
    "taste": "recommender",
    "flavours": "recommender.flavours",
    "menus": "menus",
    "recipes": "recipes",
}
"""Each subject's name in the commands, and its package."""
_BY_DEFAULT: Final = tuple(subject for subject in SUBJECTS if subject != "menus")
"""The menu reader learns from simulated menus. A user's data gives it only names, often fewer than it has."""


def parts(subjects: Sequence[str] = ()) -> list[ModelPart]:
    """The `PARTS` of each subject's `training` module, imported late because they load scikit-learn."""
    wanted = dict.fromkeys(chosen(subject, SUBJECTS, "subject") for subject in subjects or _BY_DEFAULT)
    modules = (import_module(f".{SUBJECTS[subject]}.training", __package__) for subject in wanted)
    return [part for module in modules for part in module.PARTS]


def ready(wanted: Sequence[ModelPart]) -> list[ModelPart]:
    """The parts whose data is here."""
    if found := [part for part in wanted if part.inputs()]:
        return found
    needs = "; ".join(f"{part.name} needs {part.needs}" for part in wanted)
    raise StorageError(f"The data for this is not here: {needs}. See `nextpint data list`.")


def train(
    wanted: Sequence[ModelPart], destination: Path, seed: int = DEFAULT_SEED, progress: Progress = silent
) -> dict[str, Results]:
    """Nothing in `destination` changes until every part has been fitted and scored."""
    trainable = ready(wanted)
    results = {}
    with workspace(destination) as scratch:
        for part, step in in_steps(progress, trainable):
            bundle = Bundle(scratch / part.name)
            bundle.folder.mkdir()
            part.fit(bundle, seed, within(step, 0, 0.8))
            results[part.name] = part.score(bundle, within(step, 0.8, 1))
            _record(part, bundle, results[part.name], seed)
        for part in trainable:
            _publish(scratch / part.name, destination / part.name)
    return results


def evaluate(wanted: Sequence[ModelPart], progress: Progress = silent) -> dict[str, Results]:
    """Scores the models in use, and stores nothing."""
    steps = in_steps(progress, ready(wanted))
    return {part.name: part.score(artifacts.current(part.name), step) for part, step in steps}


def _record(part: ModelPart, bundle: Bundle, results: Results, seed: int) -> None:
    for name, table in results.tables.items():
        bundle.save_table(name, table)
    data = store.content_hashes(part.inputs())
    others = {name: digest for name, digest in part.also_reads().items() if name not in data}
    manifest = {
        "format": artifacts.FORMAT_VERSION,
        "design": artifacts.DESIGNS.get(part.name, 1),
        "seed": seed,
        **({"settings": part.settings} if part.settings else {}),
        "data": data,
        **({"also_read": others} if others else {}),
        "metrics": {name: round(float(value), 5) for name, value in results.metrics.items()},
        "files": {file.name: sha256(file) for file in sorted(bundle.folder.iterdir())},
    }
    (bundle.folder / artifacts.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
    for file in bundle.folder.iterdir():
        flush_to_disk(file)


def _publish(draft: Path, folder: Path) -> None:
    previous = artifacts.set_aside(folder)
    if folder.exists():
        shutil.rmtree(previous, ignore_errors=True)
        folder.rename(previous)
    draft.rename(folder)
    shutil.rmtree(previous, ignore_errors=True)
