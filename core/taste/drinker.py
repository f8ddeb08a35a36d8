"""The default engine: one person's liking and reach, joined into a list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Final

import numpy as np

from .filters import Filters, allowed
from .liking import INDEPENDENT, TEMPERAMENTS, Evidence, Liking, chance_of
from .picks import LEAST_CHANCES, LEFT_OUT_AT_MOST, Pick, Recommendation, varied
from .profile import Beer, Profile
from .reach import Reach
from .reasons import Reasons
from .shelf import Section, Shelf
from .style_space import IS_ALCOHOL_FREE
from .traits import Codes, Flags, Floats

_OWN_WORD: Final = 0.8
"""How far a beer's score moves to what the person said of that very beer."""


class Drinker:
    label: ClassVar[str] = "Next Pint"
    uses_caution: ClassVar[bool] = True

    def __init__(self, shelf: Shelf, profile: Profile) -> None:
        self.shelf, self.profile = shelf, profile
        tasted = profile.tasted
        self.evidence = Evidence(
            shelf.traits_of([answer.beer for answer in tasted]),
            np.array([answer.opinion for answer in tasted], dtype=np.float64),
            np.array([answer.rated for answer in tasted], dtype=bool),
        )
        self.tasted_rows = shelf.rows_of(answer.beer for answer in tasted)
        self.untried_rows = shelf.rows_of(answer.beer for answer in profile if answer.opinion is None)
        self.liking = Liking(shelf.model.tastes, self.evidence)
        independence = float(self.liking.temperament[TEMPERAMENTS.index(INDEPENDENT)])
        self.reach = Reach(shelf.model.habits, self.evidence, shelf.traits.slot[self.untried_rows], independence)

    def recommend(self, caution: int, filters: Filters, count: int) -> Recommendation:
        remark = ""
        liked_styles = self.evidence.beers.style[self.evidence.opinions > 0]
        if len(liked_styles) and IS_ALCOHOL_FREE[liked_styles].all() and not (filters.families or filters.least_abv):
            filters, remark = replace(filters, alcohol_free=True), "All your likes are alcohol-free, so these are too."
        eligible = allowed(self.shelf, filters).copy()
        eligible[self.tasted_rows] = False
        if not (considered := int(np.count_nonzero(eligible))):
            return Recommendation([], f"No {'alcohol-free ' if filters.alcohol_free else ''}beer fits these filters.")
        chances, least_chance = self._catalogue_chances, LEAST_CHANCES[caution]
        if passing := int(np.count_nonzero(eligible & (chances >= least_chance))):
            rows = self.best_rows(eligible, caution, count)
        else:
            rows, _ = varied(chances * eligible * self.shelf.renown**0.25, self.shelf.traits, count)
            remark = f"No beer reaches a chance of {least_chance:.0%}. These are the best on offer."
        reasons = self._reasons.for_list(self.shelf.traits[rows], self.reach)
        picks = [
            self.shelf.pick(row, float(chances[row]), why) for row, why in zip(rows.tolist(), reasons, strict=True)
        ]
        return Recommendation(picks, remark, passing, considered)

    def best_rows(self, eligible: Flags, caution: int, count: int) -> Codes:
        """The list, as catalogue rows: the best of all eligible beers that the person has not had.

        The obscure ones are scored only if the most that any of them could score would get it a place.
        """
        rows, last = self.best_in(self.shelf.front, eligible, caution, count)
        if last <= self.reach.by_style.max() * self.shelf.most_renown_behind:
            rows, _ = self.best_in(self.shelf.whole, eligible, caution, count)
        return rows

    def best_in(self, section: Section, eligible: Flags, caution: int, count: int) -> tuple[Codes, float]:
        """Caution sets the least chance that a pick needs, and how much a higher one counts."""
        chances = self.liking.chances(section.traits)
        scores = self.reach.scores(section.traits, section.renown) * chances ** (1 + caution)
        scores *= eligible.take(section.rows) & (chances >= LEAST_CHANCES[caution])
        scores[section.positions_of(self.tasted_rows)] = 0
        order, last = varied(scores, section.traits, count)
        return section.rows[order], last

    def assess(self, beers: Sequence[Beer]) -> list[Pick]:
        """A chance and a reason for each of any beers, in the catalogue or not, in the order given."""
        traits = self.shelf.traits_of(beers)
        scores = self.liking.scores(traits)
        reasons = self._reasons.for_chances(traits, scores)
        for position, beer in enumerate(beers):
            if (answer := self.profile.answer_to(beer)) and answer.opinion is not None:
                scores[position] += _OWN_WORD * (answer.opinion + 0.3 * np.sign(answer.opinion) - scores[position])
                reasons[position] = f"You have had it, and {'liked' if answer.liked else 'did not like'} it."
        chances = chance_of(scores, self.shelf.model.tastes).tolist()
        return [self.shelf.pick_of(*each) for each in zip(beers, chances, reasons, strict=True)]

    def left_out_verdicts(self, caution: int) -> tuple[Flags, Flags]:
        chances, liked = self._left_out
        return chances >= LEAST_CHANCES[caution], liked

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self.liking, self.evidence, self.profile, self.shelf.front.traits)

    @cached_property
    def _left_out(self) -> tuple[Floats, Flags]:
        latest = self.evidence[-LEFT_OUT_AT_MOST:]
        others = ~np.eye(len(latest.opinions), dtype=bool)
        chances = [Liking(self.shelf.model.tastes, latest[rest]).chances(latest.beers[~rest])[0] for rest in others]
        return np.array(chances), latest.opinions > 0

    @cached_property
    def _catalogue_chances(self) -> Floats:
        return self.liking.chances(self.shelf.traits)
