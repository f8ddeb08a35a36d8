"""Column names shared by logs, histories, tap lists and the catalogue."""

from typing import Final

USER: Final = "user"
TIME: Final = "time"
BEER_ID: Final = "beer_id"
BEER: Final = "beer"
BREWERY_ID: Final = "brewery_id"
BREWERY: Final = "brewery"
STYLE: Final = "style"
TYPE: Final = "type"
FAMILY: Final = "family"
CATEGORY: Final = "category"
ABV: Final = "abv"
IBU: Final = "ibu"
SRM: Final = "srm"
RATING: Final = "rating"
PRICE: Final = "price"
RETIRED: Final = "retired"
LOCATION: Final = "location"
"""Where the reviewer lives."""
COUNTRY: Final = "country"
STATE: Final = "state"
"""With `COUNTRY`, where the brewery is."""

UNKNOWN_ID: Final = -1
