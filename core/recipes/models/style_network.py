"""The default model: an ensemble of networks over the 80 BJCP 2008 styles, fitted on Brewtoad's recipes."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...data.artifacts import Arrays, Bundle
from ...progress import Progress, within
from ..brew import Brew
from ..guides import Guide, styles
from . import features, network
from .features import PARTS, Matrix, all_but
from .network import Labels, Settings

PART: Final = "recipe-styles"
MEMBERS: Final = (*[Settings((640,), 24, 0.25, 0.4)] * 3, Settings((384, 256), 24, 0.15, 0.5))

NAMES: Final = ("abv", "ibu", "malts", "hops", "yeast", "spelling")
_VIEWS: Final = np.array([all_but("abv", "ibu"), all_but(*NAMES), all_but(*PARTS)])
"""What is hidden at each level of detail: ABV and IBU alone, names too, and the whole recipe."""
_VIEW_SHARES: Final = (0.06, 0.2, 0.52)
"""Of the training examples. The rest have parts hidden at random."""
_TILTS: Final = np.array([0, 0, 0.1], dtype=np.float32)
"""At each level, the power of a style's frequency that is divided out, so that rare styles get their turn."""
_SPELLING_HIDDEN: Final = 0.25
_FEATURE_DROPOUT: Final = 0.15
_LEAST_RECIPES: Final = 40
_BATCH: Final = 4096


class StyleNetwork:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        names = arrays["features"].tolist()
        self._columns = {name: column for column, name in enumerate(names)}
        self._members = network.from_arrays(arrays)
        self.needs = features.needs(names)

    def encode(self, brews: Sequence[Brew]) -> Matrix:
        return features.matrix([features.features(brew) for brew in brews], self._columns)

    def predict(self, brews: Sequence[Brew]) -> Matrix:
        """A row a brew, and a column for each 2008 style in the guide's order."""
        batches = (brews[start : start + _BATCH] for start in range(0, len(brews), _BATCH))
        return np.concatenate([self.predict_encoded(self.encode(batch)) for batch in batches])

    def predict_encoded(self, table: Matrix) -> Matrix:
        level = self._level(table)
        scores = np.mean([network.logits(layers, table) for layers in self._members], axis=0)
        scores -= _TILTS[level, None] * self.arrays["log_counts"]
        return network.softmax(scores / self.arrays["temperatures"][level, None])

    def _level(self, table: Matrix) -> Labels:
        def shown(*parts: str) -> Labels:
            return np.asarray(table[:, [self._columns[f"{part}:"] for part in parts]].any(axis=1), dtype=np.intp)

        return shown("malts", "hops", "yeast") + shown("grist")


@lru_cache(maxsize=2)
def load(bundle: Bundle) -> StyleNetwork:
    try:
        return StyleNetwork(bundle.arrays("network"))
    except KeyError as error:
        raise bundle.damaged("network.npz") from error


def fit(
    training: tuple[Sequence[Brew], Labels], validation: tuple[Sequence[Brew], Labels], seed: int, progress: Progress
) -> StyleNetwork:
    brews, labels = training
    rows = [features.features(brew) for brew in brews]
    names = sorted({*features.vocabulary(rows, _LEAST_RECIPES), *(f"{part}:" for part in PARTS)})
    table = features.matrix(rows, {name: column for column, name in enumerate(names)})
    del rows
    classes, needs = len(styles(Guide.BJCP_2008)), features.needs(names)

    def disturb(batch: Matrix, random: np.random.Generator) -> Matrix:
        kept = random.random(batch.shape, dtype=np.float32) >= _FEATURE_DROPOUT
        return features.hide(batch, _hidden_at_random(len(batch), random), needs) * kept / (1 - _FEATURE_DROPOUT)

    members = [
        network.fit(
            table,
            labels,
            classes,
            settings,
            disturb,
            np.random.default_rng([seed, number]),
            within(progress, number / len(MEMBERS), (number + 1) / len(MEMBERS)),
        )
        for number, settings in enumerate(MEMBERS)
    ]
    model = StyleNetwork(
        network.to_arrays(members)
        | {
            "features": np.array(names),
            "log_counts": np.log(np.bincount(labels, minlength=classes) + 1).astype(np.float32),
            "temperatures": np.ones(len(_VIEWS), dtype=np.float32),
        }
    )
    _calibrate(model, model.encode(validation[0]), validation[1])
    return model


def _hidden_at_random(size: int, random: np.random.Generator) -> NDArray[np.bool_]:
    hidden = random.random((size, len(PARTS))) < 0.8 * random.random((size, 1))
    for amounts, kinds in (("grist", "malts"), ("schedule", "hops")):
        hidden[:, PARTS.index(amounts)] |= hidden[:, PARTS.index(kinds)]
    view = np.searchsorted(np.cumsum(_VIEW_SHARES), random.random(size))
    hidden[view < len(_VIEWS)] = _VIEWS[view[view < len(_VIEWS)]]
    # Brewtoad's spellings are its own, so the network must do nearly as well without them.
    hidden[:, PARTS.index("spelling")] |= random.random(size) < _SPELLING_HIDDEN
    return hidden


def _calibrate(model: StyleNetwork, table: Matrix, labels: Labels) -> None:
    """At each level of detail, the temperature that makes held-out labels likeliest."""
    candidates = np.linspace(0.7, 1.5, 41, dtype=np.float32)
    for level, hidden in enumerate(_VIEWS):
        scores = np.log(model.predict_encoded(features.hide(table, hidden, model.needs)) + 1e-30)
        fits = [
            np.log(network.softmax(scores / each)[np.arange(len(labels)), labels] + 1e-30).sum() for each in candidates
        ]
        model.arrays["temperatures"][level] = candidates[np.argmax(fits)]
