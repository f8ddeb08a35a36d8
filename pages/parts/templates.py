"""The pages' own HTML. It comes only from templates, which escape every value, so that names stay text."""

from pathlib import Path
from typing import Final

import olfarve
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from core.wording import chance


def beer_colour(srm: float) -> str:
    """Darker beers get a longer light path: through the standard 5 cm, a stout would look ruby, not black."""
    srm = min(max(srm, 0.0), 80.0)
    return str(olfarve.srm_to_srgb(srm, 4 + srm / 6).to_hex())


_TEMPLATES: Final = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {"beer_colour": beer_colour, "chance": chance, "as": format}


def render(template: str, **values: object) -> Markup:
    """`template` is a path from this folder."""
    return Markup(_TEMPLATES.get_template(template).render(values))
