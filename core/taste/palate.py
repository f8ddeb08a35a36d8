"""A person's taste, summed up for them."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..data.styles import FAMILIES, OTHER
from .drinker import Drinker
from .style_space import FAMILY_OF, TYPICAL_SRM
from .traits import BITTERNESS, DARKNESS, STRENGTH

_WORDS: Final = {STRENGTH: ("light", "strong"), BITTERNESS: ("gentle", "bitter"), DARKNESS: ("pale", "dark")}
_NOTICEABLE_LEAN: Final = 0.45


@dataclass(frozen=True)
class FamilyTaste:
    family: str
    chance: float
    """Of liking a well-known beer of the family."""
    likes: int
    dislikes: int
    srm: float


def families(drinker: Drinker) -> list[FamilyTaste]:
    """Those that the person has tasted, favourite first."""
    front, evidence = drinker.shelf.front, drinker.evidence
    chances, family_of = drinker.liking.chances(front.traits), FAMILY_OF[front.traits.style]
    answered = FAMILY_OF[evidence.beers.style]
    tastes = []
    for code in np.intersect1d(answered, family_of).tolist():
        members, opinions = family_of == code, evidence.opinions[answered == code]
        chance = float(np.average(chances[members], weights=front.renown[members]))
        srm = float(np.median(TYPICAL_SRM[front.traits.style[members]]))
        tastes.append(FamilyTaste(FAMILIES[code], chance, int((opinions > 0).sum()), int((opinions <= 0).sum()), srm))
    return sorted((taste for taste in tastes if taste.family != OTHER), key=lambda taste: -taste.chance)


def leanings(drinker: Drinker) -> list[str]:
    """How the liked beers differ from a middling one, such as ["light", "pale"]."""
    evidence = drinker.evidence
    liked = evidence.beers.figures[evidence.opinions > 0]
    lean = liked.sum(axis=0) / (len(liked) + 1)
    return [words[int(lean[figure] > 0)] for figure, words in _WORDS.items() if abs(lean[figure]) > _NOTICEABLE_LEAN]
