import pandas as pd
import pytest

from core import catalogue
from core.catalogue import names, shop_titles
from core.catalogue.claims import says_low_gluten
from core.data import store

QUILLBACK, IPA = "Quillback Brewery", "IPA - American"


@pytest.fixture
def shops():
    """Stores (title, style, abv, score, shop) rows."""

    def save(*rows, brewery=QUILLBACK, country="Wales"):
        listings = pd.DataFrame(rows, columns=["beer", "style", "abv", "score", "shop"])
        store.save(store.SHOP_LISTINGS, listings.assign(brewery=brewery, country=country))

    return save


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Night Ferry (2023) - 37,5cl - incl. statiegeld - SHOP ONLY", "Night Ferry"),
        ("quillback Quillback: Night Ferry BLIK", "Night Ferry"),
        ("Night Ferry6-Pack", "Night Ferry"),
        ("Night FerrySingle Can", "Night Ferry"),
        ("Night Ferry 2021 Stout - (1 pint)", "Night Ferry Stout"),
        ("Night Ferry (collab Marlpit) 11%", "Night Ferry"),
        ("Night Ferry (Cherry)", "Night Ferry (Cherry)"),
        ("Quillback 8", "Quillback 8"),
        ("Lantern 0.5%", "Lantern 0.5%"),
        ("2020", "2020"),
        ("Through the Glass Darkly", "Through the Glass Darkly"),
        ("Quillback Glas", None),
        ("Winter Cadeaupakket", None),
    ],
)
def test_a_shops_title_becomes_a_name(title, name):
    assert shop_titles.beer_name(title, names.brewery_words([("quillback",)])) == name


def test_one_beers_listings_are_one_row_with_its_score_shops_and_country(shops, added):
    shops(
        ("Lantern", IPA, 6.5, 4.0, "corner"),
        ("Lantern", IPA, 6.5, 4.0, "corner"),
        ("Lantern Fresh Hopped 44cl", IPA, 6.5, 4.0, "quay"),
        ("Quillback Lantern IPA (2024)", IPA, 6.5, 3.7, "hill"),
        ("Lantern Mango", IPA, 6.5, 3.8, "hill"),
    )
    assert added()["shop_count"].to_dict() == {"Lantern": 3, "Lantern Mango": 1}
    assert added().loc["Lantern", "untappd_score"] == pytest.approx(3.9)
    assert added()["country"].unique().tolist() == ["United Kingdom"]


def test_a_newer_source_gives_the_style_and_the_older_keeps_the_key(beeradvocate, shops, added):
    beeradvocate((QUILLBACK, "Quillback Lantern IPA", "American IPA", 6.5), (QUILLBACK, "Ferry", "Gose", 4))
    shops(("Lantern", "IPA - New England / Hazy", 6.5, 4.0, "corner"))
    lantern = added().loc["Quillback Lantern IPA"]
    assert lantern[["style", "last_seen"]].tolist() == ["Hazy IPA", 2025]
    assert lantern["fame"] > added().loc["Ferry", "fame"]
    assert catalogue.current().row_of("quillback brewery|lantern") == catalogue.current().row_of(lantern["key"])


def test_twins_without_alcohol_or_gluten_stay_apart(shops, added):
    shops(
        ("Lantern", IPA, 6.5, 4.0, "corner"),
        ("Lantern", "Non-Alcoholic - IPA", 0.5, 3.4, "corner"),
        ("Lantern (Gluten Free)", IPA, 6.5, 3.6, "corner"),
    )
    assert sorted(added()[["alcohol_free", "low_gluten"]].to_numpy().tolist()) == [[0, 0], [0, 1], [1, 0]]
    assert added()["key"].is_unique


def test_an_alcohol_free_beer_imitates_only_what_its_name_or_style_says(shops, added):
    kinds = {"Lantern": "Lager", "Ferry": "Sour", "Barge": "Other", "Quay Stout": "Other"}
    shops(*((name, f"Non-Alcoholic - {kind}", 0.5, 3.4, "corner") for name, kind in kinds.items()))
    assert added()["imitates"].dropna().to_dict() == {
        "Lantern": "Pale lager",
        "Ferry": "Sour & wild",
        "Quay Stout": "Porter & stout",
    }


def test_check_ins_add_everyday_beer_with_its_vintages_as_one(added):
    rows = [("Lantern", IPA, 2021, 4.0), ("Lantern (2022)", IPA, 2023, 3.0), ("Quay Gin", "Spirit - Gin", 2023, 5.0)]
    checkins = pd.DataFrame(rows, columns=["beer", "style", "time", "rating"])
    times = pd.to_datetime(checkins["time"].astype(str), format="%Y")
    store.save(store.CHECKINS, checkins.assign(time=times, brewery=QUILLBACK, country="Wales", abv=6.5))
    assert added()[["checkin_count", "checkin_mean", "last_seen"]].to_numpy().tolist() == [[2, 3.5, 2023]]


def test_a_namesake_abroad_is_another_brewery(brewerydb, shops, added):
    brewerydb((QUILLBACK, "Golden Ale", "Golden Ale", 4.7), country="Australia", state="")
    shops(("Cream Stout", "Stout - Milk", 6.5, 3.6, "corner"))
    assert added()["country"].to_dict() == {"Golden Ale": "Australia", "Cream Stout": "United Kingdom"}


@pytest.mark.parametrize(
    ("text", "claims"),
    [("Blond Glutenvrij", True), ("Pils senza glutine", True), ("Gluten-Reduced Pale", True), ("Gluttony", False)],
)
def test_what_claims_to_have_little_gluten(text, claims):
    assert says_low_gluten(text) == claims


def test_real_beers_have_one_name_and_their_own_country(real_data):
    beers = catalogue.current().beers
    assert set(beers[beers["brewery"] == "St. Peter's Brewery"]["country"]) == {"United Kingdom"}
    assert beers[beers["brewery"] == "Schneider Weisse"]["beer"].str.contains("Original|^Schneider Weisse$").sum() == 1
    assert beers["beer"].str.contains("Omission IPA").sum() == 1
    assert set(beers[beers["beer"] == "Sea Hag IPA"]["state"]) == {"Connecticut"}
    assert beers[beers["brewery"] == "The Spencer Brewery"]["retired"].agg(["all", "any"]).all()
    assert beers["beer"][catalogue.current().match("Oettinger Pils")] == "Oettinger Pils"
