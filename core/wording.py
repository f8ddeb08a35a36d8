"""Figures and lists as people say them."""

from collections.abc import Iterable


def chance(probability: float, *, finely: bool = False) -> str:
    """Nothing is certain either way. `finely` tells small chances apart."""
    if finely and probability < 0.095:
        return f"{probability:.1%}"
    return "<1%" if probability < 0.005 else f"{min(probability, 0.99):.0%}"


def counted(count: int, noun: str) -> str:
    """As in "1 beer" and "1,200 beers"."""
    return f"{count:,} {noun}{'s' * int(count != 1)}"


def in_days(days: float) -> str:
    """As in "1 day" and "2.5 days"."""
    return f"{days:.3g} day{'s' * (f'{days:.3g}' != '1')}"


def listed(names: Iterable[str]) -> str:
    """As in "citrus, pine and bitter", each name once."""
    distinct = list(dict.fromkeys(names))
    return " and ".join(filter(None, [", ".join(distinct[:-1]), *distinct[-1:]]))
