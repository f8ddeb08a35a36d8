"""The allergens that a recipe's ingredients name, at any dose.

The words are model-written, after the allergens that food labels must list in the EU and the US. Gluten is left out,
as a judge expects it of any beer.
"""

import re
from typing import Final

from ...data.text import simplify
from .. import lexicon
from ..recipe import Recipe

_ALLERGENS: Final = {
    "peanuts": r"pea ?nut|ground ?nut|\bpb ?(?:2|fit)?\b|reese|snickers|erdnu|\bpinda|cacahu|arachid|amendoim",
    "tree nuts": (
        r"\bnuts?\b(?! brown)|hazel|filbert|pecan|almond|walnut|chestnut|pistach|cashew|macadamia|pralin|marzipan"
        r"|nutella|nougat|amarett|frangelico|(?<!erd)(?<!kokos)(?<!muskat)nuss|mandel|amande|almendra|noisette|walno"
    ),
    "coconut": r"coco ?nut|kokos|\bcoco\b",
    "milk": (
        r"la[ck]tos|(?<!nut )(?<!almond )(?<!oat )(?<!soy )\bmilk|\bwhey|yog[h]?o?urt|joghurt|kefir"
        r"|ice cream|cheesecake|white chocolate|dulce de leche|milchzucker|melksuiker|nutella|reese|snickers"
        r"|buttermilk|irish cream|\bbailey ?s"
    ),
    "egg": r"\beggs?\b|eggnog|meringue",
    "soy": r"\bsoy|\bsoja|\bmiso\b",
    "sesame": r"sesam|tahini|halva",
    "fish": r"isinglass|hausenblase|\bfish|bonito|anchov",
    "shellfish": (
        r"oyster(?! mushroom)|auster|\bclams?\b|mussel|lobster|shrimp|prawn|\bcrab\b(?! apple)|squid|scallop|chitosan"
    ),
    "celery": r"celery|celeriac|sellerie",
    "mustard": r"mustard|\bsenf",
    "lupin": r"\blupine?s?\b",
}


def allergens_in(name: str) -> list[str]:
    """As written or as understood, since "hazlenuts" make a nut beer too."""
    return list(dict.fromkeys([*_named_in(name), *_named_in(lexicon.as_understood(name))]))


def _named_in(text: str) -> list[str]:
    plain = simplify(text)
    return [allergen for allergen, pattern in _ALLERGENS.items() if re.search(pattern, plain)]


def allergens(recipe: Recipe) -> list[str]:
    return list(dict.fromkeys(allergen for each in recipe.ingredients for allergen in allergens_in(each.name)))


def only_mentioned(recipe: Recipe) -> list[str]:
    """Those in a recipe's text that no ingredient accounts for, as where a line could not be read."""
    named = dict.fromkeys(allergen for line in recipe.lines for allergen in _named_in(line.text))
    return [each for each in named if each not in allergens(recipe)]
