"""How the recipe models are fitted and scored."""

from typing import Final

from ...data import store
from ...data.artifacts import ModelPart
from ..models import categories, stack, style_network
from . import by_2021_style, by_category, by_style


def _present(*names: str) -> list[str]:
    return list(names) if all(map(store.has, names)) else []


PARTS: Final = (
    ModelPart(
        style_network.PART, "the Brewtoad recipes", lambda: _present(store.BREWTOAD), by_style.fit, by_style.score
    ),
    ModelPart(
        stack.PART,
        "the Brewtoad recipes and both Brewer's Friend sets",
        lambda: _present(store.BREWTOAD, store.BREWERSFRIEND, store.BREWERSFRIEND_RECIPES),
        by_2021_style.fit,
        by_2021_style.score,
    ),
    ModelPart(categories.PART, "BreweryDB", lambda: _present(store.BREWERYDB), by_category.fit, by_category.score),
)
