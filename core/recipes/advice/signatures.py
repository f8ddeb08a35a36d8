"""The additions that define a style, where the training recipes do not list them or are too few to show them."""

from typing import Final, NamedTuple

_Doses = tuple[tuple[str, float], ...]


class Signature(NamedTuple):
    malts: _Doses = ()
    """Shares of the grist."""
    dry_hops: _Doses = ()
    extras: _Doses = ()
    """Both in grams a litre."""
    cultures: tuple[str, ...] = ()


_RASPBERRIES: Final = (("Raspberries", 120.0),)
_VANILLA: Final = (("Vanilla", 0.4),)
_WARM_SPICES: Final = (("Cinnamon", 0.3), ("Nutmeg", 0.1))
_OAK: Final = (("Oak chips", 2.0),)
_LACTO: Final = ("Lactobacillus",)

SIGNATURES: Final = {
    "Hazy IPA": Signature(malts=(("Flaked oats", 0.2),), dry_hops=(("Citra", 7),)),
    "Specialty IPA: Black IPA": Signature(malts=(("Dehusked black malt", 0.07),)),
    "Specialty IPA: Rye IPA": Signature(malts=(("Rye malt", 0.18),)),
    "Australian Sparkling Ale": Signature(dry_hops=(("Pride of Ringwood", 0.7),)),
    "Sweet Stout": Signature(malts=(("Lactose", 0.09),)),
    "Gose": Signature(extras=(("Sea salt", 0.8), ("Coriander", 0.8)), cultures=_LACTO),
    "Berliner Weisse": Signature(cultures=_LACTO),
    "Straight Sour Beer": Signature(cultures=_LACTO),
    "Historical Beer: Lichtenhainer": Signature(malts=(("Smoked malt", 0.4),), cultures=_LACTO),
    "Historical Beer: Piwo Grodziskie": Signature(malts=(("Smoked wheat malt", 0.9),)),
    "Brett Beer": Signature(cultures=("Brettanomyces",)),
    "Mixed-Fermentation Sour Beer": Signature(cultures=("Roeselare Blend (3763)",)),
    "Wild Specialty Beer": Signature(extras=_RASPBERRIES, cultures=("Brettanomyces",)),
    "Fruit Beer": Signature(extras=_RASPBERRIES),
    "Fruit Lambic": Signature(extras=(("Cherries", 200),)),
    "Fruit and Spice Beer": Signature(extras=_RASPBERRIES + _VANILLA),
    "Specialty Fruit Beer": Signature(malts=(("Lactose", 0.08),), extras=_RASPBERRIES),
    "Grape Ale": Signature(extras=(("Grape must", 150),)),
    "Spice, Herb, or Vegetable Beer": Signature(extras=_VANILLA),
    "Autumn Seasonal Beer": Signature(extras=(("Pumpkin", 80), *_WARM_SPICES)),
    "Winter Seasonal Beer": Signature(extras=_WARM_SPICES),
    "Christmas/Winter Specialty Spiced Beer": Signature(extras=_WARM_SPICES),
    "Wood-Aged Beer": Signature(extras=_OAK),
    "Specialty Wood-Aged Beer": Signature(extras=(*_OAK, ("Bourbon", 12))),
}
