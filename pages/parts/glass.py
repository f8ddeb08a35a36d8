"""A beer drawn in its real colour."""

import olfarve


def beer_colour(srm: float) -> str:
    """Darker beers get a longer light path: through the standard 5 cm, a stout would look ruby, not black."""
    srm = min(max(srm, 0.0), 80.0)
    return str(olfarve.srm_to_srgb(srm, 4 + srm / 6).to_hex())


def glass(srm: float, height: int = 48) -> str:
    """A pint as an HTML element, for `st.html`. Its shape is in app.css."""
    return (
        f'<span class="pint" role="img" aria-label="A beer of about {srm:.0f} SRM" '
        f'style="--beer: {beer_colour(srm)}; height: {height}px"></span>'
    )
