"""The words that recipes are written with, in English, German and Dutch, and a few in French and Spanish."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Final, TypeVar

from ...recipe import ExtraUse, HopUse

_Meaning = TypeVar("_Meaning")


class Topic(Enum):
    """Of a recipe, as its headings divide it."""

    START = auto()
    INGREDIENTS = auto()
    MALTS = auto()
    HOPS = auto()
    YEAST = auto()
    EXTRAS = auto()
    WATER = auto()
    FIGURES = auto()
    MASH = auto()
    BOIL = auto()
    FERMENTATION = auto()
    DIRECTIONS = auto()
    VARIANT = auto()


LISTS: Final = frozenset({Topic.INGREDIENTS, Topic.MALTS, Topic.HOPS, Topic.YEAST, Topic.EXTRAS})


def phrase(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W\d_])(?:{pattern})(?![^\W\d_])", re.IGNORECASE)


def meaning(text: str, phrases: Mapping[_Meaning, re.Pattern[str]]) -> _Meaning | None:
    """The first in the table that the text has."""
    return next((each for each, pattern in phrases.items() if pattern.search(text)), None)


HOP_USES: Final = {
    HopUse.DRY_HOP: phrase(
        r"dry[ -]?hop\w*|dh|(?<=[(,@-])\s?dry(?=\s?(?:[),]|$))|(?:hopfen)?stopf\w*|gestopft|kalthopf\w*|droog ?hop\w*"
        r"|drooggehopt|koudhop\w*|(?:à |a )?cru|keg\w*|primary|secondary|ferment(?:er|or|ation)|(?:high )?kr[aä]e?usen"
        r"|(?:on )?day \d+|lagering"
    ),
    HopUse.FIRST_WORT: phrase(r"first[ -]?wort(?: hop\w*)?|fwh?|vorderw[üu]e?rze?\w*|vwh?|eerste wort"),
    HopUse.WHIRLPOOL: phrase(
        r"whirl?[ -]?pool\w*|wp|hop[ -]?(?:stand|back|steep)|steep(?:ed|ing)?|nachiso\w*"
        r"|(?:post|after)[ -](?:the )?boil"
        r"|(?<=use: )aroma"
    ),
    HopUse.MASH: phrase(r"mash(?: hop\w*)?|maische\w*"),
    HopUse.BOIL: phrase(
        r"boil(?:ed|ing)?|kettle|bitter(?:ing|hopfen|hop|ung)|aroma(?:hopfen|hop)?(?! malt)|flavou?r(?:ing)?(?= hop|\))"
        r"|(?:mit|ge)?koch(?:en|t|zeit|beginn)|(?:mee)?koken|kooktijd|[ée]bullition|hervor"
    ),
}
FLAME_OUT: Final = phrase(
    r"flame[ -]?(?:out|off)|knock[ -]?out|f/?o|k/?o|end of (?:the )?boil|heat off|(?:bei |zum )?kochende|vlam uit"
    r"|einde (?:van (?:de|het) )?ko(?:ok|ken)"
)
START_OF_BOIL: Final = phrase(r"start|beginning|kochbeginn")
SEVERAL_TIMES: Final = re.compile(r"(?i)(?:\bat|@) ?\d{1,2}(?:(?:,? and |, ?| ?[/&] ?)\d{1,2})+(?: ?min\w*\.?|$)")
EXTRA_USES: Final = {
    ExtraUse.BOTTLING: phrase(
        r"bottl\w+|keg\w*|packaging|prim(?:e|ing)|abf[üu]e?ll\w+|karbonisier\w+|bottel\w*|speise"
    ),
    ExtraUse.SECONDARY: phrase(
        r"secondary|tertiary|ag(?:e|ei|i)ng|dry[ -]?hop\w*|nachg[äa]e?rung|lagering|nagisting|(?<=\()dry(?=\))"
    ),
    ExtraUse.PRIMARY: phrase(r"primary|ferment(?:er|or|ation)|(?:haupt)?g[äa]e?rung|(?:hoofd)?(?:ver)?gisting"),
    ExtraUse.MASH: phrase(r"mash(?:ed)?|sparge|strike|vorlauf|maische\w*"),
    ExtraUse.BOIL: phrase(
        rf"boil(?:ing)?|kettle|whirl[ -]?pool|late addition|(?:mit)?kochen|(?:mee)?koken|{FLAME_OUT.pattern}"
    ),
}
NO_INGREDIENT: Final = phrase(
    r"total|totaal|gesamt\w*|summe|\w*wa[ts]+er(?! ag)|\w*guss|wort|w[üu]e?rze|volume|size|ph|profile|equipment"
)

SENTENCE: Final = re.compile(
    r"\W*(?:add|adjust|aim|allow|after|bring|chill|collect|cool|crush|dissolve|ferment|heat|hold|if|let|mix|once|pitch"
    r"|place|prepare|prime|rack|raise|remove|replace|rest|soak|sparge|steep|stir|substitute|then|transfer|treat|use"
    r"|when|mash(?= [\d.]+ ?(?:lbs?|kg)\b))\b(?! ?[:=|])"
    r"|.*\b(?:(?-i:I)(?:'\w+)?(?= [a-z]{2,}\b)(?! malt)|we|you|my|it|is|was|were|are|will|this"
    r"|that|should|ich|wir|habe?|ist|wird|werden|wurde|mein\w*|ik|heb|wordt|werd|mijn|zijn)\b",
    re.IGNORECASE,
)
"""What sets prose apart from an item of a list."""
CONDITIONAL: Final = phrase(
    r"if|option(?:al(?:ly)?)?|substitut\w+|replac\w+|instead|alternat\w+|version|variation|could|may|might|next time"
    r"|can|omit|statt|anstelle|ersetz\w+|eventu[ae]+l+|in plaats van|vervang\w*"
)
