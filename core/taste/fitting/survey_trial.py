"""The survey, played out with held-out people: a card that they rated is answered, and any other they have not had."""

from typing import Final

import numpy as np

from ...data.catalogue.columns import RATING_COUNT
from .. import metrics
from ..cards import next_card
from ..drinker import Drinker
from ..filters import Filters, allowed
from ..picks import DEFAULT_CAUTION, LIST_LENGTH
from ..profile import DISLIKE, LIKE, Answer, Profile
from .held_out import HeldOut
from .ratings import Person

CARDS: Final = 20
CHOSEN: Final = "Chosen cards"
MOST_RATED: Final = "Most rated beers"


class SurveyTrial:
    def __init__(self, held_out: HeldOut) -> None:
        self._held_out, self._shelf = held_out, held_out.shelf
        self._most_rated = np.argsort(-self._shelf.beers[RATING_COUNT].to_numpy(), kind="stable")[:CARDS].tolist()

    def run(self, person: Person) -> dict[str, dict[str, float]]:
        """For each way of dealing, its figures. Both lists are scored on the beers that neither showed."""
        opinions = dict(zip(person.beer_ids.tolist(), np.where(person.liked, LIKE, DISLIKE).tolist(), strict=True))

        def answer(row: int) -> Answer:
            beer_id = int(self._held_out.beer_ids[row])
            return Answer(self._shelf.beer(row), opinions.get(beer_id))

        chosen, shown = Drinker(self._shelf, Profile()), list(self._most_rated)
        while len(chosen.profile) < CARDS and (row := next_card(chosen)) is not None:
            shown.append(row)
            chosen = Drinker(self._shelf, chosen.profile.with_answers([answer(row)]))
        drinkers = {CHOSEN: chosen, MOST_RATED: Drinker(self._shelf, Profile(tuple(map(answer, self._most_rated))))}
        eligible = allowed(self._shelf, Filters()).copy()
        eligible[shown] = False
        if not len(likes := np.setdiff1d(person.beer_ids[person.liked], self._held_out.beer_ids[shown])):
            return {}
        figures = {}
        for name, drinker in drinkers.items():
            rows = drinker.best_rows(eligible, DEFAULT_CAUTION, LIST_LENGTH)
            figures[name] = {
                "ndcg": metrics.ndcg(self._held_out.hits(rows, likes), len(likes)),
                "cards_known": len(drinker.profile.tasted),
            }
        return figures
