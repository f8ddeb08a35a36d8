"""A log as large as the public one: the real dated reviews, dealt at random to simulated users. For timing only.

python -m benchmarks.synthetic_log OUT [--times N]

OUT.csv is in Kaggle's layout; OUT.json and OUT.json.gz hold one Python literal a line, with filler text.
The dated reviews and the catalogue must be in the data folder.
"""

import argparse
import gzip
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from core.data import logs, store
from core.data.columns import ABV, BEER, BEER_ID, BREWERY, BREWERY_ID, LOCATION, RATING, STYLE, TIME, USER

PUBLIC_REVIEWS: Final = 1_586_614
PUBLIC_USERS: Final = 33_388
_LOCATIONS: Final = 60
_CHUNK_ROWS: Final = 200_000
_ASPECTS: Final = ("aroma", "appearance", "palate", "taste")
_FILLER: Final = "Simulated text, for timing only: it's a filler with no taste.\t" * 11
"""About 700 characters, like an average review."""


def simulated_reviews(times: float = 1, seed: int = 0) -> pd.DataFrame:
    """`times` the public log's reviews and users, in its brewery and beer order. Every user has a location."""
    random = np.random.default_rng(seed)
    beers = store.load(store.BEERS).merge(store.load(store.BREWERIES), on=BREWERY_ID, how="left")
    real = store.load(store.DATED_REVIEWS).merge(beers, on=BEER_ID).sort_values([BREWERY_ID, BEER_ID], kind="stable")
    rows, users = round(PUBLIC_REVIEWS * times), round(PUBLIC_USERS * times)
    reviews = real.take(np.arange(rows) * len(real) // rows).reset_index(drop=True)

    # As in the public log, half of the users write three reviews or fewer, and the keenest several thousand.
    activity = np.minimum(random.lognormal(1.1, 2.6, users), 4000) + 1
    authors = random.permutation(np.repeat(np.arange(users), random.multinomial(rows, activity / activity.sum())))
    homes = random.zipf(1.3, users) % _LOCATIONS
    reviews[USER] = pd.Categorical.from_codes(authors, pd.Index([f"simulated{user}" for user in range(users)]))
    reviews[LOCATION] = pd.Categorical.from_codes(homes[authors], pd.Index([f"Place {n}" for n in range(_LOCATIONS)]))
    return reviews


def simulated_log(times: float = 1, seed: int = 0) -> pd.DataFrame:
    """The same reviews as `logs.load` would give them."""
    return logs.with_types(logs.arrange(simulated_reviews(times, seed)))


def write_csv(reviews: pd.DataFrame, path: Path) -> None:
    """The columns of Kaggle's beer_reviews.csv, which has no locations."""
    columns = {
        "brewery_id": reviews[BREWERY_ID],
        "brewery_name": reviews[BREWERY],
        "review_time": _unix_seconds(reviews),
        "review_overall": reviews[RATING],
        "review_aroma": reviews[RATING],
        "review_appearance": reviews[RATING],
        "review_profilename": reviews[USER],
        "beer_style": reviews[STYLE],
        "review_palate": reviews[RATING],
        "review_taste": reviews[RATING],
        "beer_name": reviews[BEER],
        "beer_abv": reviews[ABV],
        "beer_beerid": reviews[BEER_ID],
    }
    options = pyarrow.csv.WriteOptions(batch_size=_CHUNK_ROWS, quoting_header="none")
    pyarrow.csv.write_csv(pa.table(columns), path, options)


def write_literals(reviews: pd.DataFrame, path: Path) -> None:
    """The format of beeradvocate.json.gz, in which every value is a string. Gzipped if `path` ends in .gz."""
    beers = reviews.drop_duplicates(BEER_ID)[[BEER_ID, BEER, BREWERY_ID, ABV, STYLE]]
    openings = {
        beer_id: f"{{'beer/name': {name!r}, 'beer/beerId': '{beer_id}', 'beer/brewerId': '{brewery_id}', "
        f"'beer/ABV': '{'' if pd.isna(abv) else f'{abv:.2f}'}', 'beer/style': {style!r}, "
        for beer_id, name, brewery_id, abv, style in beers.itertuples(index=False)
    }
    scores = {
        rating: "".join(f"'review/{aspect}': '{rating:g}', " for aspect in (*_ASPECTS, "overall"))
        for rating in reviews[RATING].dropna().unique()
    }
    ending = f"'review/text': {_FILLER!r}}}\n"
    with gzip.open(path, "wb", compresslevel=1) if path.suffix == ".gz" else path.open("wb") as file:
        for start in range(0, len(reviews), _CHUNK_ROWS):
            chunk = reviews.iloc[start : start + _CHUNK_ROWS]
            rows = zip(chunk[BEER_ID], chunk[RATING], _unix_seconds(chunk).tolist(), chunk[USER], strict=True)
            lines = (
                f"{openings[beer]}{scores.get(rating, '')}'review/time': '{time}', "
                f"'review/profileName': '{user}', {ending}"
                for beer, rating, time, user in rows
            )
            file.write("".join(lines).encode())


def _unix_seconds(reviews: pd.DataFrame) -> pd.Series:
    return reviews[TIME].astype("datetime64[s]").astype("int64")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--times", type=float, default=1, help="size, as a multiple of the public log's")
    arguments = parser.parse_args()
    write = write_csv if arguments.out.suffix == ".csv" else write_literals
    write(simulated_reviews(arguments.times), arguments.out)


if __name__ == "__main__":
    main()
