"""Scores the model on the test users. docs/methods/taste.md states each protocol."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final

import numpy as np
import pandas as pd

from ...data import splits
from ...data.artifacts import Results
from ...data.columns import BEER_ID, RATING
from ...progress import Progress
from .. import metrics, report
from ..drinker import Drinker
from ..engines import DEFAULT_ENGINE
from ..filters import Filters, allowed
from ..hapbeer import classifiers, features
from ..liking import chance_of
from ..picks import BIASES, DEFAULT_CAUTION, LEAST_CHANCES, LIST_LENGTH
from ..shelf import Shelf
from ..traits import Codes, Flags, Floats
from .held_out import HeldOut
from .ratings import FOLD, LEAST_LIKE, REVEALED, Person, people
from .survey_trial import CHOSEN, MOST_RATED, SurveyTrial

PAPERS_LEAST_ANSWERS: Final = 13
_PAPER_LEARNERS: Final = {"naive-bayes": classifiers.naive_bayes, "svm": classifiers.linear_svm}
_HEADLINES: Final = {
    "auc": (report.HIDDEN, DEFAULT_ENGINE, "auc"),
    "dislikes_in_top_5": (report.HIDDEN, DEFAULT_ENGINE, "dislikes_in_top_5"),
    "naive_bayes_auc": (report.HIDDEN, "naive-bayes", "auc"),
    "ndcg": (report.LIST, DEFAULT_ENGINE, "ndcg"),
    "ndcg_gain_of_chosen_cards": (report.CARDS, report.GAIN, "ndcg"),
}


class _Scores:
    """Each person's value of each figure."""

    def __init__(self) -> None:
        self._values: dict[tuple[str, str, int, str], list[float]] = defaultdict(list)

    def add(self, protocol: str, model: str, figures: Mapping[str, float], caution: int = report.NO_CAUTION) -> None:
        for metric, value in figures.items():
            self._values[protocol, model, caution, metric].append(value)

    def table(self) -> pd.DataFrame:
        rows = [
            (*key, np.mean(values), *splits.bootstrap_interval(values), len(values))
            for key, values in sorted(self._values.items())
        ]
        return pd.DataFrame(rows, columns=["protocol", "model", "caution", "metric", "value", "low", "high", "people"])


def evaluate(ratings: pd.DataFrame, test_ratings: pd.DataFrame, shelf: Shelf, progress: Progress) -> Results:
    """Test users come from `test_ratings`, one set. `ratings` gives the training users' most liked beers."""
    held_out, scores = HeldOut(shelf), _Scores()
    test, survey = people(test_ratings, splits.TEST_FOLD), SurveyTrial(held_out)
    likes = ratings[(ratings[FOLD] != splits.TEST_FOLD) & (ratings[RATING] >= LEAST_LIKE)]
    most_liked = likes[BEER_ID].value_counts().index.to_numpy()[: REVEALED + LIST_LENGTH]
    for done, person in enumerate(test):
        if done % 20 == 0:
            progress("Scoring the engines on test users", done / len(test))
        drinker = Drinker(shelf, held_out.revealed(person))
        _score_hidden(scores, held_out, person, drinker)
        _score_lists(scores, held_out, person, drinker, most_liked)
        if dealt := survey.run(person):
            dealt[report.GAIN] = {"ndcg": dealt[CHOSEN]["ndcg"] - dealt[MOST_RATED]["ndcg"]}
        for way, figures in dealt.items():
            scores.add(report.CARDS, way, figures)
    table = scores.table()
    values = table[table["caution"] == report.NO_CAUTION].set_index(["protocol", "model", "metric"])["value"].to_dict()
    headlines = {name: values[key] for name, key in _HEADLINES.items() if key in values}
    return Results({report.TABLE: table}, {"test_users": len(test), **headlines})


def _score_hidden(scores: _Scores, held_out: HeldOut, person: Person, drinker: Drinker) -> None:
    beers, liked = held_out.traits(person), person.liked[REVEALED:]
    chances = drinker.liking.chances(beers[REVEALED:])
    crowd = chance_of(beers.crowd_score[REVEALED:], held_out.shelf.model.tastes)
    scores.add(report.HIDDEN, "like-everything", _ranking(np.ones(len(liked)), liked, 0.5))
    scores.add(report.HIDDEN, "crowd", _ranking(crowd, liked, 0.5))
    scores.add(report.HIDDEN, DEFAULT_ENGINE, _ranking(chances, liked, 0.5))
    scores.add(
        report.HIDDEN, DEFAULT_ENGINE, {"mean_chance": float(chances.mean()), "share_liked": float(liked.mean())}
    )
    scores.add(report.HIDDEN, report.GAIN, {"auc": metrics.auc(chances, liked) - metrics.auc(crowd, liked)})
    for caution, least in enumerate(LEAST_CHANCES):
        verdicts = _verdicts(chances >= least, liked)
        if (chances >= least).any():
            verdicts["promised_bad_picks"] = 1 - float(chances[chances >= least].mean())
        scores.add(report.HIDDEN, DEFAULT_ENGINE, verdicts, caution)

    encoded = features.encode(beers)
    first, first_liked = encoded[:PAPERS_LEAST_ANSWERS], person.liked[:PAPERS_LEAST_ANSWERS]
    for name, learner in _PAPER_LEARNERS.items():
        margins = classifiers.margins_from(learner, encoded[:REVEALED], person.liked[:REVEALED], encoded[REVEALED:])
        left_out = classifiers.leave_one_out(learner, first, first_liked)
        scores.add(report.HIDDEN, name, _ranking(margins, liked, 0))
        for caution, bias in enumerate(BIASES if name == "naive-bayes" else BIASES[:1]):
            scores.add(report.HIDDEN, name, _verdicts(classifiers.passes(margins, bias), liked), caution)
            scores.add(report.LEFT_OUT, name, _verdicts(classifiers.passes(left_out, bias), first_liked), caution)


def _score_lists(scores: _Scores, held_out: HeldOut, person: Person, drinker: Drinker, most_liked: Codes) -> None:
    likes = person.beer_ids[REVEALED:][person.liked[REVEALED:]]

    def ndcg_of(filters: Filters) -> dict[str, float]:
        rows = drinker.best_rows(allowed(held_out.shelf, filters), DEFAULT_CAUTION, LIST_LENGTH)
        return {"ndcg": metrics.ndcg(held_out.hits(rows, likes), len(likes))}

    scores.add(report.LIST, DEFAULT_ENGINE, ndcg_of(Filters()))
    scores.add(report.LIST, "with-retired", ndcg_of(Filters(retired=True)))
    unseen = most_liked[~np.isin(most_liked, person.beer_ids[:REVEALED])]
    scores.add(report.LIST, "most-liked", {"ndcg": metrics.ndcg(np.isin(unseen, likes), len(likes))})


def _ranking(values: Floats, liked: Flags, threshold: float) -> dict[str, float]:
    ranked = {"auc": metrics.auc(values, liked), "dislikes_in_top_5": metrics.dislikes_in_top(values, liked)}
    return ranked | metrics.verdict_errors(values >= threshold, liked)


def _verdicts(recommended: Flags, liked: Flags) -> dict[str, float]:
    bad_picks = {"bad_picks": 1 - float(liked[recommended].mean())} if recommended.any() else {}
    return metrics.verdict_errors(recommended, liked) | bad_picks
