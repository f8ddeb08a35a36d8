"""What every engine is asked and answers, and how a varied few are chosen from many scores."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from ..data.styles import FAMILIES
from .profile import Beer
from .style_space import FAMILY_OF
from .traits import NO_BREWERY, Codes, Floats, Traits

BIASES: Final = (1, 0.5, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7)
LEAST_CHANCES: Final = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.95)
"""What each stop of the caution slider means: to HapBeer's Naive Bayes, and to the default engine."""
DEFAULT_CAUTION: Final = 1
LIST_LENGTH: Final = 10
LEFT_OUT_AT_MOST: Final = 100
"""Leave-one-out errors are over the latest answers, since each takes a fit."""
MOST_ALIKE: Final = 3
"""Of one style or brewery, unless the filters leave little else."""

_SHORTLIST: Final = 15
_FAMILY_ENOUGH, _PAST_ENOUGH = 6, 0.4
"""After six pale lagers, a wheat beer is more use than a seventh."""
_REPEAT_FAMILY, _REPEAT_STYLE, _REPEAT_BREWERY, _PAST_THE_CAP = 0.97, 0.93, 0.9, 0.01


@dataclass(frozen=True)
class Pick:
    beer: Beer
    chance: float | None
    """Of liking it. None from an engine that gives no probability."""
    reason: str
    srm: float
    estimated_ibu: float | None = None
    """Where no source lists one."""


@dataclass(frozen=True)
class Recommendation:
    picks: list[Pick]
    remark: str = ""
    """Why the list is empty, or anything else to know about it."""
    passing: int = 0
    considered: int = 0


def varied(scores: Floats, beers: Traits, count: int) -> tuple[Codes, float]:
    """The best beers with a score above 0, where each pick marks down those like it.

    Returns their positions, and the marked-down score with which the last got in (0 if too few did).
    """
    length = min(len(scores), _SHORTLIST * max(count, LIST_LENGTH))
    least = np.partition(scores, -length)[-length] if length else 0
    shortlist = (scores >= least if least > 0 else scores > 0).nonzero()[0]
    if not len(shortlist):
        return shortlist, 0.0
    remaining, styles, breweries = scores[shortlist], beers.style[shortlist], beers.brewery[shortlist]
    by_family, by_style = np.ones(len(FAMILIES)), np.ones(len(FAMILY_OF))
    families = FAMILY_OF[styles]
    chosen: list[int] = []
    picked_families, picked_styles, picked_breweries = [], [], []
    last = 0.0
    while len(chosen) < count:
        marked_down = remaining * by_style[styles] * by_family[families]
        best = int(marked_down.argmax())
        if (last := float(marked_down[best])) <= 0:
            break
        chosen.append(best)
        remaining[best] = 0
        picked_styles.append(style := int(styles[best]))
        picked_breweries.append(brewery := int(breweries[best]))
        picked_families.append(family := int(families[best]))
        by_family[family] *= _PAST_ENOUGH if picked_families.count(family) == _FAMILY_ENOUGH else _REPEAT_FAMILY
        by_style[style] *= _PAST_THE_CAP if picked_styles.count(style) == MOST_ALIKE else _REPEAT_STYLE
        if brewery != NO_BREWERY:
            capped = picked_breweries.count(brewery) == MOST_ALIKE
            remaining[breweries == brewery] *= _PAST_THE_CAP if capped else _REPEAT_BREWERY
    return shortlist[chosen], last
