"""Learns the flavours from review text, and scores the estimate on the beers of held-out breweries."""

from dataclasses import dataclass, replace
from typing import Final

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.linear_model import Ridge

from ... import catalogue
from ...arrays import Flags, Floats
from ...catalogue import listings, names
from ...catalogue.columns import BEER_ID_2020, KEY
from ...data import splits, store, styles
from ...data.artifacts import Bundle, ModelPart, Results
from ...data.columns import BEER, BEER_ID, BREWERY, STYLE, TEXT, USER
from ...progress import Progress
from .model import HIGHEST_SHARE, PART, Described, FlavourModel, hashed
from .text import mentions, tokens
from .vocabulary import FLAVOURS, STAND_INS, StandIn

_DATA_SETS: Final = (store.REVIEWS_2020, store.BEERS_2020)
_PENALTIES: Final = (100, 300, 1000)
_FEWEST_WITH_WORD: Final = 3
_FEWEST_OF_STYLE: Final = 10
_FEWEST_REVIEWS_SCORED: Final = 10
_FIRM: Final = 3.0
"""Features that many beers share are scaled up by this, and so penalised less than a name's words."""
_STYLE_NAMES: Final = [*(style.name for style in styles.STYLES), styles.OTHER]


@dataclass(frozen=True)
class Reviewed:
    """Beers, each with how many reviews it has and the share of them that name each flavour."""

    beers: pd.DataFrame
    counts: Floats
    shares: Floats

    def __getitem__(self, chosen: Flags) -> "Reviewed":
        return Reviewed(self.beers[chosen], self.counts[chosen], self.shares[chosen])

    @property
    def folds(self) -> np.ndarray:
        """By brewery, since a beer's variants share its name and much of its taste."""
        return splits.folds(self.beers[BREWERY])


def reviewed(*, with_test_users: bool) -> Reviewed:
    beers = store.load(store.BEERS_2020).set_index(BEER_ID)
    reviews = store.load(store.REVIEWS_2020, [USER, BEER_ID, TEXT])
    usable = reviews[BEER_ID].isin(beers.index) & (reviews[TEXT] != "")
    reviews = reviews[usable if with_test_users else usable & (splits.folds(reviews[USER]) != splits.TEST_FOLD)]
    called = (beers[BREWERY] + " " + beers[BEER] + " " + beers[STYLE])[reviews[BEER_ID]].tolist()
    said = pd.DataFrame(mentions(reviews[TEXT], called), columns=list(FLAVOURS))
    # Reviewers name the hops of any beer. To a drinker, hoppy means that they smell of pine or fruit.
    said["hoppy"] &= said["piney"] | said["citrus"] | said["tropical"]
    by_beer = said.groupby(reviews[BEER_ID].to_numpy())
    counts = by_beer.size()
    return Reviewed(beers.loc[counts.index], np.asarray(counts, float), by_beer.mean().to_numpy())


def fit(data: Reviewed, listed: pd.DataFrame) -> FlavourModel:
    """`listed` is the catalogue, for the keys that it gives these beers."""
    tuning, validation = data[data.folds > splits.VALIDATION_FOLD], data[data.folds == splits.VALIDATION_FOLD]
    errors = {penalty: _squared_errors(_estimator(tuning, penalty), validation) for penalty in _PENALTIES}
    penalty = min(errors, key=lambda each: errors[each].mean())
    model = _estimator(data[data.folds != splits.TEST_FOLD], penalty)
    # Empirical Bayes: the estimate counts for as many reviews as its held-out error is worth.
    noise = _sampling_variance(validation).mean(axis=0)
    per_review = (_sampling_variance(validation) * validation.counts[:, None]).mean(axis=0)
    worth = per_review / (errors[penalty].mean(axis=0) - noise).clip(min=1e-4)
    counts = data.counts[:, None]
    shares = (counts * data.shares + worth * model.estimate(Described.of(data.beers))) / (counts + worth + 1e-9)
    keys = _known_keys(data.beers, listed)
    hashes, first = np.unique(hashed(keys), return_index=True)
    rows = data.beers.index.get_indexer(keys.index[first])
    return replace(model, reviewed_keys=hashes, reviewed_shares=shares[rows].clip(max=HIGHEST_SHARE).round(2))


def score(model: FlavourModel, data: Reviewed) -> Results:
    """The baseline is the mean of the style's beers on the training side."""
    training = data[data.folds != splits.TEST_FOLD]
    test = data[(data.folds == splits.TEST_FOLD) & (data.counts >= _FEWEST_REVIEWS_SCORED)]
    totals = pd.DataFrame(training.shares * training.counts[:, None]).groupby(training.beers[STYLE].to_numpy()).sum()
    by_style = totals.div(pd.Series(training.counts).groupby(training.beers[STYLE].to_numpy()).sum(), axis=0)
    baseline = by_style.reindex(test.beers[STYLE]).fillna(pd.Series(model.average)).to_numpy()
    ours, theirs, noise = _squared_errors(model, test), (baseline - test.shares) ** 2, _sampling_variance(test)
    low, high = splits.bootstrap_interval((theirs - ours).mean(axis=1) / theirs.mean(), test.beers[BREWERY])
    table = pd.DataFrame(
        {
            "flavour": FLAVOURS,
            "style_average_error": np.sqrt(theirs.mean(axis=0)),
            "estimate_error": np.sqrt(ours.mean(axis=0)),
            "sampling_error": np.sqrt(noise.mean(axis=0)),
            "squared_error_removed": 1 - ours.mean(axis=0) / theirs.mean(axis=0),
        }
    )
    metrics = {
        "held_out_beers": len(test.beers),
        "style_average_error": np.sqrt(theirs.mean()),
        "estimate_error": np.sqrt(ours.mean()),
        "sampling_error": np.sqrt(noise.mean()),
        "squared_error_removed": 1 - ours.mean() / theirs.mean(),
        "squared_error_removed_low": low,
        "squared_error_removed_high": high,
    }
    return Results({"results": table}, metrics)


def _estimator(data: Reviewed, penalty: float) -> FlavourModel:
    """One ridge regression on the style, the strength within the style's family, and the name."""
    beers = Described.of(data.beers)
    style = np.array([_STYLE_NAMES.index(name) for name in beers.style_names])[beers.style]
    family_of = np.array([styles.FAMILIES.index(styles.resolve(name).family) for name in _STYLE_NAMES])
    in_style, in_family = np.eye(len(_STYLE_NAMES))[style], np.eye(len(styles.FAMILIES))[family_of[style]]
    vocabulary, with_word = _name_words(beers)
    strength = beers.strength[:, None]
    firm = [in_style, strength, strength * in_family, beers.said()]
    features = sparse.hstack([*(sparse.csr_array(_FIRM * block) for block in firm), with_word], format="csr")
    ridge = Ridge(penalty, tol=1e-6).fit(features, data.shares, sample_weight=data.counts)
    *firm_weights, by_word = np.split(ridge.coef_.T, np.cumsum([block.shape[1] for block in firm]))
    by_style, by_strength, in_family_by_strength, by_said = (_FIRM * weights for weights in firm_weights)
    model = FlavourModel(
        style_names=np.array(_STYLE_NAMES),
        by_style=by_style + ridge.intercept_,
        by_strength=by_strength + in_family_by_strength[family_of],
        by_flavour_in_name=by_said,
        words=vocabulary,
        by_word=by_word,
        average=np.average(data.shares, axis=0, weights=data.counts).clip(min=1e-3),
        reviewed_keys=np.zeros(1, np.uint64),
        reviewed_shares=np.zeros((1, len(FLAVOURS))),
    )
    return _with_stand_ins(model, in_style.sum(axis=0) < _FEWEST_OF_STYLE)


def _name_words(beers: Described) -> tuple[np.ndarray, sparse.csr_array]:
    """The words of several beers' names, and which beers have them."""
    pairs = pd.DataFrame({"beer": beers.name.text, "word": beers.name.words.to_pandas()}).drop_duplicates()
    pairs = pairs[pairs.groupby("word")["beer"].transform("size") >= _FEWEST_WITH_WORD]
    columns, vocabulary = pd.factorize(pairs["word"], sort=True)
    shape = len(beers.keys), len(vocabulary)
    return vocabulary.to_numpy(str), sparse.csr_array((np.ones(len(pairs)), (pairs["beer"], columns)), shape)


def _with_stand_ins(model: FlavourModel, too_few: Flags) -> FlavourModel:
    """A style that is not beer, or has nothing to stand in for it, gets the average and so no main flavours."""
    by_style = model.by_style.copy()
    for row in np.flatnonzero(too_few):
        style = styles.resolve(_STYLE_NAMES[row])
        if style.beeradvocate is None and style.name not in STAND_INS:
            by_style[row] = model.average
            continue
        like, words = STAND_INS.get(style.name, StandIn([str(style.beeradvocate)]))
        said = tokens(pa.array([words])).flavours()
        by_style[row] = model.by_style[[_STYLE_NAMES.index(name) for name in like]].mean(axis=0)
        by_style[row] += model.by_flavour_in_name[np.unique(said[said >= 0])].sum(axis=0)
    return replace(model, by_style=by_style)


def _known_keys(beers: pd.DataFrame, listed: pd.DataFrame) -> "pd.Series[str]":
    """By beer id: its key in this catalogue, and the one that it has where no older source lists it."""
    own = pd.Series(list(map(names.key, beers[BREWERY], beers[BEER])), beers.index, dtype="str")
    joined = listed.set_index(BEER_ID_2020)[KEY]
    keys: pd.Series[str] = pd.concat([joined[joined.index.isin(beers.index)], own])
    return keys


def _squared_errors(model: FlavourModel, data: Reviewed) -> Floats:
    return np.asarray((model.estimate(Described.of(data.beers)) - data.shares) ** 2)


def _sampling_variance(data: Reviewed) -> Floats:
    """What a perfect estimate would still miss by, since a beer has few reviews."""
    return np.asarray(data.shares * (1 - data.shares) / (data.counts[:, None] - 1).clip(min=1))


def _inputs() -> list[str]:
    return list(_DATA_SETS) if all(map(store.has, _DATA_SETS)) else []


def _fit(bundle: Bundle, seed: int, progress: Progress) -> None:
    progress("Reading flavours from the reviews", 0)
    data = reviewed(with_test_users=False)
    progress("Fitting the flavour estimate", 0.6)
    fit(data, catalogue.current().beers).save(bundle)


def _score(bundle: Bundle, progress: Progress) -> Results:
    progress("Scoring the flavour estimate", 0)
    data = reviewed(with_test_users=True)
    left_out = store.left_out(store.REVIEWS_2020, int(data.counts.sum()), "have no text or no known beer")
    return replace(score(FlavourModel.load(bundle), data), left_out=left_out)


PARTS: Final = (
    ModelPart(PART, "BeerAdvocate's review text of 2020", _inputs, _fit, _score, also_reads=listings.hashes),
)
