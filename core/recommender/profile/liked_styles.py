"""Styles in everyday words, which someone who knows no beers by name can like in their place."""

from typing import Final

from .answers import Beer, Profile

_STYLES: Final = {
    "Everyday lager": "Euro Pale Lager",
    "Pilsner": "German Pilsener",
    "Dark lager": "Munich Dunkel Lager",
    "Wheat beer": "Hefeweizen",
    "Pale ale": "American Pale Ale (APA)",
    "Cask bitter": "English Bitter",
    "IPA": "American IPA",
    "Hazy IPA": "Hazy IPA",
    "Dry stout": "Irish Dry Stout",
    "Sweet stout": "Milk / Sweet Stout",
    "Belgian ale": "Tripel",
    "Sour beer": "Sour Ale",
    "Fruit beer": "Fruit / Vegetable Beer",
    "Smoked beer": "Rauchbier",
    "Alcohol-free beer": "Low Alcohol Beer",
}
AS_BEERS: Final = {name: Beer(name, style=style) for name, style in _STYLES.items()}


def liked_in(profile: Profile) -> list[str]:
    return [name for name, beer in AS_BEERS.items() if (answer := profile.answer_to(beer)) and answer.liked]
