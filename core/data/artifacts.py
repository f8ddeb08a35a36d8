"""Fitted weights and result tables: shipped with the app, or retrained into the data folder."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Arrays
from ..errors import StorageError
from ..progress import Progress
from .folder import home, sha256

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION: Final = 1
SHIPPED: Final = Path(__file__).parents[2] / "artifacts"
MANIFEST: Final = "manifest.json"
_RETRAINED: Final = "models"
DESIGNS: Final[dict[str, int]] = {"flavours": 2, "recipe-styles-2021": 2, "taste": 2, "taste-recent": 2}
"""By part, where it is past 1. Raise it when the code can no longer use that part's earlier weights."""


@dataclass(frozen=True)
class Bundle:
    """One part's folder. Retraining changes `stamp`, so a bundle can key a cache."""

    folder: Path
    stamp: int = 0

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED

    def manifest(self) -> dict[str, Any]:
        with self._reading(MANIFEST) as path:
            manifest: dict[str, Any] = json.loads(path.read_bytes())
        return manifest

    @property
    def is_outdated(self) -> bool:
        """Whether it was trained for an earlier design of its model."""
        return _design(self) < DESIGNS.get(self.folder.name.removeprefix(".").removesuffix(".previous"), 1)

    def has(self, name: str) -> bool:
        return any((self.folder / f"{name}{suffix}").is_file() for suffix in (".npz", ".csv"))

    def arrays(self, name: str) -> Arrays:
        with self._reading(f"{name}.npz") as path, np.load(path, allow_pickle=False) as arrays:
            return dict(arrays)

    def table(self, name: str) -> "pd.DataFrame":
        # Late, as pandas is slow to load and a page or command may need only the weights.
        import pandas as pd

        with self._reading(f"{name}.csv") as path:
            return pd.read_csv(path, keep_default_na=False, na_values=[""])

    def save_arrays(self, name: str, arrays: Mapping[str, ArrayLike]) -> None:
        np.savez_compressed(self.folder / f"{name}.npz", allow_pickle=False, **arrays)

    def save_table(self, name: str, table: "pd.DataFrame") -> None:
        table.to_csv(self.folder / f"{name}.csv", index=False, float_format="%.6g", lineterminator="\n")

    @contextmanager
    def _reading(self, file_name: str) -> Iterator[Path]:
        try:
            # A bundle that is still being trained has no manifest yet.
            if file_name != MANIFEST and (self.folder / MANIFEST).exists():
                self._check(file_name)
            yield self.folder / file_name
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise self.damaged(file_name) from error

    def _check(self, file_name: str) -> None:
        manifest = self.manifest()
        if manifest["format"] > FORMAT_VERSION:
            raise StorageError(f"The {self.folder.name} models were trained by a newer Next Pint. Upgrade to use them.")
        if file_name in manifest["files"] and manifest["files"][file_name] != sha256(self.folder / file_name):
            raise self.damaged(file_name)

    def damaged(self, file_name: str) -> StorageError:
        cure = "Reinstall Next Pint" if self.shipped else "Run `nextpint train` or `nextpint data remove models`"
        return StorageError(f"The model file {self.folder.name}/{file_name} is damaged or missing. {cure}.")


@dataclass(frozen=True)
class Results:
    """What scoring a part gives: tidy tables for the pages, and headline figures for the manifest."""

    tables: dict[str, "pd.DataFrame"]
    metrics: dict[str, float] = field(default_factory=dict)
    why_unscored: str = ""
    left_out: tuple[str, ...] = ()
    """Every stored row that the part did not use, counted, with the reason."""


@dataclass(frozen=True)
class ModelPart:
    """Models that are trained, scored and replaced together."""

    name: str
    needs: str
    """The data that it wants, in words, for when `inputs` finds none."""
    inputs: Callable[[], list[str]]
    """The stored data sets that it would read now. Empty when it cannot be trained."""
    fit: Callable[[Bundle, int, Progress], None]
    """Fits with a seed, and saves into an empty bundle."""
    score: Callable[[Bundle, Progress], Results]
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Its hand-set values, for the manifest."""
    also_reads: Callable[[], dict[str, str]] = dict
    """For the manifest, the hashes of what it reads besides `inputs`, such as the catalogue's sets."""


def retrained_folder() -> Path:
    return home() / _RETRAINED


def set_aside(folder: Path) -> Path:
    """Where a bundle waits while its successor moves in; it stays in use if that move is cut short."""
    return folder.with_name(f".{folder.name}.previous")


def current(part: str) -> Bundle:
    """The user's retrained bundle if there is one of today's design, otherwise the shipped one."""
    for folder in _places(home(), SHIPPED, part):
        if folder.is_dir():
            bundle = Bundle(folder, folder.stat().st_mtime_ns)
            if bundle.shipped or not bundle.is_outdated:
                return bundle
    raise StorageError(f"There are no {part} models. Run `nextpint train`.")


def outdated_notice() -> str:
    """Empty, unless a retrained part is set aside for being of an earlier design."""
    retrained = (
        Bundle(each, each.stat().st_mtime_ns) for each in map(retrained_folder().joinpath, DESIGNS) if each.is_dir()
    )
    if not (names := [bundle.folder.name for bundle in retrained if bundle.is_outdated]):
        return ""
    return (
        f"Your retrained models ({', '.join(names)}) are of an earlier design, so the shipped ones are in use. Their "
        "files are kept. To retrain them on your stored data, use the Data page or run `nextpint train`."
    )


@lru_cache(maxsize=32)
def _design(bundle: Bundle) -> float:
    """A damaged manifest counts as up to date, so that using the bundle names the damage."""
    try:
        return int(bundle.manifest().get("design", 1))
    except StorageError:
        return float("inf")


@cache
def _places(data_folder: Path, shipped: Path, part: str) -> tuple[Path, ...]:
    retrained = data_folder / _RETRAINED / part
    return retrained, set_aside(retrained), shipped / part
