"""Fits and scores every next-style model, for `nextpint train` and `nextpint evaluate`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from ..arrays import Ints
from ..data import logs, splits, store
from ..data.artifacts import Bundle, ModelPart, Results
from ..data.columns import BEER_ID, STYLE, TIME, USER
from ..errors import InputError
from ..progress import Progress, silent, within
from . import evaluation, models
from .evaluation import EVERY_REVIEW, TestSet
from .models.neural.trends import DailyCounts
from .sequences import NO_STYLE, ReviewSequences
from .sides import side, style_codes, without_style
from .simulate import simulate
from .training_set import MIN_HISTORY, TrainingSet

MIN_CASES: Final = 100
"""Of each of training, validation and test users."""
WORKERS: Final = 2
_CROWD_SETS: Final = (store.DATED_REVIEWS, store.BEERS)


def training_logs() -> list[str]:
    """One person has different names in the public log and the pseudonymous ones, so the two kinds never mix."""
    for names in ([store.LOG_FULL], [store.LOG_2008, store.LOG_THINNED], [store.LOG_EXTRACT]):
        if present := [name for name in names if store.has(name)]:
            return present
    return []


def inputs() -> list[str]:
    names = training_logs()
    return [*names, *_CROWD_SETS] if names and _has_dated_reviews(names) else names


def prepare(names: Sequence[str], seed: int = 0) -> TrainingSet:
    """The training users of these logs. Someone who is in two of them has two histories."""
    log = pd.concat((side(logs.load(name), test=False) for name in names), ignore_index=True)
    reviews = ReviewSequences.of(log)
    crowd = _dated_crowd() if _has_dated_reviews(names) else None
    is_validation = splits.folds(log[USER]) == splits.VALIDATION_FOLD
    scored = is_validation[reviews.cases(MIN_HISTORY)]
    _require(min(scored.sum(), (~scored).sum()), names)
    return TrainingSet(reviews, crowd or DailyCounts.count(reviews.time, reviews.style), seed)


def test_sets(names: Sequence[str]) -> Iterator[TestSet]:
    for name in names:
        test_set = TestSet(name, side(logs.load(name), test=True))
        _require(len(test_set.cases), [name])
        yield test_set


def fit(bundle: Bundle, seed: int, progress: Progress) -> None:
    progress("Reading the logs", 0)
    names = training_logs()
    training_set = prepare(names, seed)
    others = [model for model in models.MODELS if model is not models.DEFAULT]
    # The workers start at once, while the slowest model is fitted here, where it can report its progress.
    # They get a copy, because filling the original's cached properties would disturb its pickling.
    unshared = replace(training_set, reviews=replace(training_set.reviews), crowd=replace(training_set.crowd))
    fitted = Parallel(WORKERS, return_as="generator", pre_dispatch="all", batch_size=1)(
        delayed(model.fit)(unshared, silent) for model in others
    )
    with threadpool_limits(1):
        default = models.DEFAULT(models.DEFAULT.fit(training_set, within(progress, 0.05, 0.9)))
    bundle.save_arrays(default.key, default.arrays)
    bundle.save_table("simulated", simulate(default, seed))
    progress("Finishing the paper's models", 0.9)
    for model, arrays in zip(others, fitted, strict=True):
        bundle.save_arrays(model.key, arrays)
    bundle.save_table("sources", pd.DataFrame({"log": names, "pseudonymous": store.describe(names[0]).pseudonymous}))


def score(bundle: Bundle, progress: Progress) -> Results:
    names, loaded = training_logs(), models.load_all(bundle)
    training_set = prepare(names)
    held_out = bool(bundle.table("sources")["pseudonymous"].iloc[0]) == store.describe(names[0]).pseudonymous
    boards, calibrations, orders = [], [], []
    metrics: dict[str, float] = {}
    for index, test_set in enumerate(test_sets(names)):
        progress(f"Scoring the next-style models on {test_set.name}", index / len(names))
        answers = Parallel(WORKERS)(delayed(test_set.evaluate)(model) for model in loaded)
        results = dict(zip((model.label for model in loaded), answers, strict=True))
        orders.append(test_set.markov_orders(training_set))
        board = test_set.leaderboard({label: places for label, (places, _) in results.items()}, models.DEFAULT.label)
        boards.append(board.assign(held_out=held_out))
        calibrations.append(evaluation.calibration(results[models.DEFAULT.label][1]).assign(log=test_set.name))
        title = (
            test_set.name
            if held_out
            else f"{test_set.name} (its test users may have been trained on, under other names)"
        )
        metrics |= _headlines(title, board) | {
            f"{title} calibration error": evaluation.calibration_error(calibrations[-1])
        }
    about = pd.DataFrame(
        [(each.label, each.kind, each.settings) for each in loaded], columns=["model", "kind", "settings"]
    )
    tables = {"leaderboard": boards, "calibration": calibrations, "markov_orders": orders, "models": [about]}
    joined = {name: pd.concat(parts, ignore_index=True) for name, parts in tables.items()}
    return Results(joined, metrics, left_out=tuple(left_out(names)))


def left_out(names: Sequence[str]) -> Iterator[str]:
    """The stored reviews that neither fitting nor scoring reads."""
    for name in logs.present():
        if name not in names:
            yield f"all {store.describe(name).rows:,} reviews of {name}, as it may hold the same people as {names[0]}."
        elif note := without_style(logs.load(name)):
            yield f"in {name}, {note}"
    if _has_dated_reviews(names) and (unknown := np.count_nonzero(_dated_reviews()[1] == NO_STYLE)):
        yield f"{unknown:,} dated reviews of beers whose style is not known."


def _headlines(title: str, board: pd.DataFrame) -> dict[str, float]:
    ours = board[(board["protocol"] == EVERY_REVIEW) & (board["model"] == models.DEFAULT.label)]
    values = ours.set_index("metric")["value"]
    return {f"{title} {metric}": values[metric] for metric in ("top-1", "top-5", "top-10", "MRR@10")}


def _has_dated_reviews(names: Sequence[str]) -> bool:
    """The full log is its own crowd."""
    return store.LOG_FULL not in names and all(store.has(name) for name in _CROWD_SETS)


def _dated_reviews() -> tuple[Ints, Ints]:
    """Each one's time and style."""
    beers = store.load(store.BEERS, [BEER_ID, STYLE]).drop_duplicates(BEER_ID)
    dated = store.load(store.DATED_REVIEWS, [BEER_ID, TIME])
    style = np.append(style_codes(beers[STYLE]), NO_STYLE)[pd.Index(beers[BEER_ID]).get_indexer(dated[BEER_ID])]
    return dated[TIME].to_numpy("datetime64[s]").astype(np.int64), style


def _dated_crowd() -> DailyCounts | None:
    time, style = _dated_reviews()
    known = style != NO_STYLE
    return DailyCounts.count(time[known], style[known]) if known.any() else None


def _require(cases: int, names: Sequence[str]) -> None:
    if cases < MIN_CASES:
        raise InputError(
            f"There are too few long histories in {' and '.join(names)} for next-style models. The training, "
            f"validation and test users each need {MIN_CASES} reviews that have {MIN_HISTORY} earlier ones."
        )


PARTS: Final = (ModelPart(models.PART, "a review log", inputs, fit, score),)
