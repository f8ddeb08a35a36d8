"""The default engine beside `implicit`'s ALS, in one run: NDCG@10, and the time to rank for a new person.

python -m benchmarks.taste_rivals, with all the data and the `benchmark` extra. Both run on one thread.
"""

import time
from collections.abc import Callable

import numpy as np
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from core.cli.output import print_table
from core.data import splits
from core.data.columns import BEER_ID, RATING, USER
from core.taste import metrics
from core.taste.drinker import Drinker
from core.taste.filters import Filters, allowed
from core.taste.fitting import ratings
from core.taste.fitting.held_out import HeldOut
from core.taste.fitting.ratings import FOLD, LEAST_LIKE, REVEALED, Person
from core.taste.picks import DEFAULT_CAUTION, LIST_LENGTH
from core.taste.shelf import current_shelf
from core.taste.traits import Codes, Floats, look_up

_PEOPLE_A_TURN = 50

Ranker = Callable[[], Codes]
"""Fits to one person's revealed answers, and returns their top ten as catalogue rows."""


def main() -> None:
    held_out = HeldOut(shelf := current_shelf())
    rated = ratings.load(ratings.sources()[:1])
    by_id = np.argsort(held_out.beer_ids)

    def like_matrix(users: Codes, beer_ids: Codes) -> "sparse.csr_matrix[np.float32]":
        rows = look_up(held_out.beer_ids[by_id], by_id, beer_ids, -1)
        known, shape = rows >= 0, (users.max(initial=0) + 1, len(shelf.beers))
        return sparse.csr_matrix((np.ones(known.sum(), dtype=np.float32), (users[known], rows[known])), shape)

    likes = rated[(rated[FOLD] != splits.TEST_FOLD) & (rated[RATING] >= LEAST_LIKE)]
    als = AlternatingLeastSquares(factors=16, regularization=0.1, random_state=0, num_threads=1)
    als.fit(like_matrix(likes[USER].cat.codes.to_numpy(), likes[BEER_ID].to_numpy()), show_progress=False)
    eligible = allowed(shelf, Filters())

    def rankers(person: Person) -> dict[str, Ranker]:
        profile, shown = held_out.revealed(person), person.beer_ids[:REVEALED]
        liked, seen = shown[person.liked[:REVEALED]], shelf.rows_of(answer.beer for answer in profile)
        own = like_matrix(np.zeros_like(liked), liked)
        return {
            "Next Pint": lambda: Drinker(shelf, profile).best_rows(eligible, DEFAULT_CAUTION, LIST_LENGTH),
            "Next Pint, never skipping the obscure": lambda: Drinker(shelf, profile).best_in(
                shelf.whole, eligible, DEFAULT_CAUTION, LIST_LENGTH
            )[0],
            "implicit ALS": lambda: als.recommend(0, own, LIST_LENGTH, filter_items=seen, recalculate_user=True)[0],
        }

    test = ratings.people(rated, splits.TEST_FOLD)
    prepared = list(map(rankers, test))
    hidden_likes = [person.beer_ids[REVEALED:][person.liked[REVEALED:]] for person in test]
    timed: dict[str, list[tuple[Codes, float]]] = {name: [] for name in prepared[0]}
    # Turn by turn, so that a change in the machine's pace reaches every model alike.
    for start in range(0, len(prepared), _PEOPLE_A_TURN):
        for name, results in timed.items():
            results += [_timed(own[name]) for own in prepared[start : start + _PEOPLE_A_TURN]]
    table = []
    for name, results in timed.items():
        lists, seconds = zip(*results, strict=True)
        ndcgs = [
            metrics.ndcg(held_out.hits(rows, own), len(own)) for rows, own in zip(lists, hidden_likes, strict=True)
        ]
        table.append(_summary(name, np.array(ndcgs), np.array(seconds)))
    title = f"Ranking {len(shelf.beers):,} beers for each test user"
    print_table(["Model", "NDCG@10", "95% interval", "Median ms", "Mean ms"], table, title)


def _timed(rank: Ranker) -> tuple[Codes, float]:
    start = time.thread_time()
    return rank(), time.thread_time() - start


def _summary(name: str, ndcgs: Floats, seconds: Floats) -> list[str]:
    low, high = splits.bootstrap_interval(ndcgs)
    times = [f"{1000 * average(seconds):.2f}" for average in (np.median, np.mean)]
    return [name, f"{ndcgs.mean():.3f}", f"{low:.3f} to {high:.3f}", *times]


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
