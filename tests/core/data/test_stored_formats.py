"""A data folder from every released format opens whole. Add a fixture for each new version; never rewrite one."""

import shutil

import pandas as pd

from core.data import inventory, logs, store
from tests.conftest import ROOT


def test_version_1(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "data-folder-v1", home)
    present = [each.data_set.name for each in inventory.statuses() if each.present]
    assert present == ["catalogue", "brewerydb", "brewtoad", "log-extract", "ratings", "dated-reviews"]
    review = logs.load(store.LOG_EXTRACT).iloc[1]
    assert review.dropna().to_dict() == {
        "user": "hopper",
        "time": pd.Timestamp("2008-01-10 21:28:20"),
        "beer_id": 70,
        "beer": "Ridge",
        "brewery_id": 7,
        "brewery": "Hill, Dale & Co",
        "style": "American IPA",
        "abv": 6.5,
        "rating": 4.5,
        "type": "American Ales",
    }
    assert store.load(store.RATINGS).to_numpy().tolist() == [["hopper", 70, 3.5]]
    assert store.load(store.BREWERYDB)["country"][0] == "Ireland"
    assert store.load(store.BREWTOAD)["hops"][0][0]["name"] == "Saaz"
