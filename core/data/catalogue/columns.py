"""The catalogue's own column names. Those it shares with logs and tap lists are in `core.data.columns`."""

from typing import Final

KEY: Final = "key"
IBU_ESTIMATED: Final = "ibu_estimated"
ALCOHOL_FREE: Final = "alcohol_free"
STARTER: Final = "starter"
RATING_COUNT: Final = "rating_count"
RATING_MEAN: Final = "rating_mean"
FAME: Final = "fame"
