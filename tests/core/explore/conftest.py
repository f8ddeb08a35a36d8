import pandas as pd
import pytest

from core.data import logs


@pytest.fixture(scope="session")
def log_of():
    """A log from each user's styles, one letter a review and a day apart. A and B are American Ales; C is English."""
    names = {"A": "American IPA", "B": "American Porter", "C": "English Bitter", "D": "Dubbel", "E": "Hefeweizen"}

    def build(*histories, **columns):
        rows = [
            {
                "user": f"user{user:03}",
                "time": pd.Timestamp("2020-01-01") + pd.Timedelta(days=day),
                "style": names[letter],
            }
            for user, history in enumerate(histories)
            for day, letter in enumerate(history)
        ]
        return logs.with_types(logs.arrange(pd.DataFrame(rows).assign(**columns)))

    return build
