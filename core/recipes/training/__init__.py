"""How the recipe models are fitted and scored."""

from typing import Final

from ...data import store
from ...data.artifacts import Part
from ..models import categories, style_network
from . import by_category, by_style


def _present(name: str) -> list[str]:
    return [name] if store.has(name) else []


PARTS: Final = (
    Part(style_network.PART, "the Brewtoad recipes", lambda: _present(store.BREWTOAD), by_style.fit, by_style.score),
    Part(categories.PART, "BreweryDB", lambda: _present(store.BREWERYDB), by_category.fit, by_category.score),
)
