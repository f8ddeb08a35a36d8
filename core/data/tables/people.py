"""Finds a column of people under a heading that we do not know, so that several are never analysed as one.

The values decide. A heading only speaks for a column that it calls a person's, or against one that it calls
something else.
"""

import calendar
import re
from collections.abc import Mapping
from typing import Final

import pandas as pd

from ..columns import BEER, BREWERY, RATING, STYLE, USER
from .headings import heading_key, heading_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


_PERSON: Final = _words(
    "user username uid member reviewer rater taster drinker judge author person people customer guest player "
    "participant panelist profile account login email nick nickname handle who by benutzer mitglied wer usuario"
)
_SOMETHING_ELSE: Final = _words(
    "beer bid brewery brewer style type family category venue pub bar place shop store location city town state "
    "region country origin serving served container package packaging format glass size volume colour color flavor "
    "flavour hop malt yeast comment note text description tag friends with url link photo event occasion season day "
    "weekday week month year vintage status source currency detail food meal mood verdict weather temperature "
    "rating score point count total quantity qty amount pint ml cl oz calorie toast date time timezone since age"
)
_ASKS_SOMETHING_ELSE: Final = _words("where how when why with")
_LABEL: Final = _words("name names id no nr number code")
"""Words that follow a heading's subject: "Venue name", "Member no"."""
_NOT_NAMES: Final = _words(
    "yes no y n true false draft draught tap keg bottle can cask home morning afternoon evening night "
    + " ".join([*calendar.day_name, *calendar.day_abbr])
)
_LONGEST_NAME: Final = 40
_ROWS_TO_JUDGE_BY: Final = 5000
_TOP_OF_A_SCALE: Final = 10


def column_of_people(cells: pd.DataFrame, matched: Mapping[str, str]) -> str | None:
    """Its heading, if the table has no user column. `matched` is our column to the file's heading."""
    if USER in matched and (cells[matched[USER]] != "").any():
        return None
    beer_facts = [cells[matched[column]] for column in (BEER, BREWERY, STYLE) if column in matched]
    # "Name" is taken for the beer's, but a beer has one style and one brewery.
    if heading_key(matched.get(BEER, "")) == "name" and any(
        fact.groupby(beer_facts[0]).nunique().median() > 1 for fact in beer_facts[1:]
    ):
        return matched[BEER]
    candidates = [
        heading
        for heading in cells.columns
        if heading not in matched.values()
        and not _is_about_something_else(heading)
        and cells[heading][cells[heading] != ""].nunique() > 1
    ]
    ratings = cells[matched[RATING]] if RATING in matched else None
    by_heading = (each for each in candidates if _is_about_people(each))
    by_values = (each for each in candidates if _holds_people(cells[each], beer_facts, ratings))
    return next(by_heading, None) or next(by_values, None)


def _is_about_something_else(heading: str) -> bool:
    """By its last word, as "Beer lover" is a lover; or by the object that holds it, as in "venue.slug"."""
    for part in (heading, heading.partition(".")[0]):
        words = [word for word in heading_words(part) if word not in _LABEL]
        if words and (words[0] in _ASKS_SOMETHING_ELSE or {words[-1], words[-1].removesuffix("s")} & _SOMETHING_ELSE):
            return True
    return False


def _is_about_people(heading: str) -> bool:
    words = heading_words(heading)
    return not _PERSON.isdisjoint(words) or words[-1:] in (["name"], ["names"])


def _holds_people(column: pd.Series, beer_facts: list[pd.Series], ratings: pd.Series | None) -> bool:
    """Names or member numbers that mostly recur, and do not follow from the beer, its brewery or its style."""
    values = column[column != ""]
    if len(values) * 2 < len(column) or values.duplicated(keep=False).mean() < 0.5:
        return False
    distinct = pd.Series(values.unique()[:_ROWS_TO_JUDGE_BY])
    if distinct.str.fullmatch(r"\d{1,15}(\.0)?").all():
        is_labelled = _LABEL.issuperset(heading_words(str(column.name)))
        could_be_people = is_labelled or not _is_measure(values.astype(float), ratings)
    else:
        is_name = distinct.map(lambda text: len(text) <= _LONGEST_NAME and not _is_figure(text))
        could_be_people = is_name.mean() > 0.5 and distinct.str.lower().isin(_NOT_NAMES).mean() < 0.5
    return bool(could_be_people) and not any(_follows_from(fact[values.index], values) for fact in beer_facts)


def _is_figure(text: str) -> bool:
    """As "4.5", "$7", "330 ml" and "19:30" are, but not "M-017" or "2pints4me"."""
    return bool(re.fullmatch(r"[$€£<>+-]?\d[\d\s.,:/TZ+-]*(\s?[^\d\s]{1,3})?", text))


def _is_measure(numbers: pd.Series, ratings: pd.Series | None) -> bool:
    """Round sizes; or small numbers that are a flag, a count that is mostly one, or marks that go with the rating."""
    if numbers.max() > _TOP_OF_A_SCALE:
        return bool((numbers % 5 == 0).mean() > 0.8 and numbers.max() < 1000)
    if (numbers <= 1).mean() > 0.6:
        return True
    marks = pd.to_numeric(ratings[numbers.index], errors="coerce") if ratings is not None else numbers[:0]
    return marks.nunique() > 1 and numbers[marks.notna()].nunique() > 1 and numbers.corr(marks) > 0.5


def _follows_from(fact: pd.Series, values: pd.Series) -> bool:
    """Among the rows that share a fact with another. A few such rows would agree by luck."""
    shared = fact.duplicated(keep=False) & (fact != "")
    return shared.mean() >= 0.5 and bool((values[shared].groupby(fact).nunique() == 1).mean() > 0.9)
