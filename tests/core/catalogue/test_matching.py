import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import catalogue


@pytest.mark.parametrize(
    ("name", "brewery", "meant"),
    [
        ("Pale Ale", "Sierra Nevada Brewing Co.", "Sierra Nevada Pale Ale"),
        ("sierra nevada pale ale", None, "Sierra Nevada Pale Ale"),
        ("India Pale Ale - Lagunitas", None, "Lagunitas IPA"),
        ("Two Hearted by Bell's", None, "Two Hearted Ale"),
        ("Jaipur Thornbridge", None, "Jaipur"),
        ("Daura Damm", None, "Daura"),
        ("Old Rasputin North Coast Brewing", None, "Old Rasputin"),
        ("Pale Ale Sierra Nevada", None, "Sierra Nevada Pale Ale"),
        ("Dogfish 60 Min IPA", None, "60 Minute IPA"),
        ("3. Allagash White 5.2% 16oz $8", None, "Allagash White"),
        ("Old Rasputin Russian Imperial Stout (Nitro)", "North Coast", "Old Rasputin"),
        ("Bourbon County Brand Stout (2019)", "Goose Island Beer Co.", "Bourbon County Brand Stout"),
        ("Bigfoot 2021", "Sierra Nevada", "Bigfoot"),
        ("Guinness", None, "Guinness Draught"),
        ("Heineken", "Heineken", "Heineken"),
        ("Heineken 0.0%", None, "Heineken 0.0"),
        ("Ghost Ship 0.5%", "Adnams", "Ghost Ship 0.5%"),
        ("Coors Light", "Molson Coors", "Coors Light"),
        ("Leffe Brune / Dark", "AB InBev", "Leffe Brune"),
        ("Kriek 100% Lambic Bio", "Brasserie Cantillon", "Cantillon Kriek"),
        ("Original (TAP07)", "Schneider Weisse G. Schneider & Sohn", "Schneider Weisse Original"),
        ("Unser Original (Tap 7)", "Schneider Weisse", "Schneider Weisse Original"),
        ("Victoria Bitter (VB)", "Carlton & United Breweries", "Victoria Bitter"),
        ("Belgian White", "Shock Top Brewing Co.", "Shock Top Belgian White"),
        ("Paulaner Weißbier 0,5 l 4,90 €", None, "Paulaner Hefe-Weissbier"),
        ("Allagash White (Nitro)", None, "Allagash White"),
        ("Heineken 0,33 l", None, "Heineken"),
        ("Paulaner Weissbier alkoholfrei 0,5 l", None, "Paulaner Weissbier 0.0"),
        ("Kostritzer Schwarzbier", None, "Köstritzer Schwarzbier"),
    ],
)
def test_menu_and_export_spellings_match(either, name, brewery, meant):
    assert either.beers["beer"].get(either.match(name, brewery)) == meant


@pytest.mark.parametrize(
    ("name", "brewery"),
    [
        ("Pale Ale", None),
        ("Oyster Stout", None),
        ("Especial", None),
        ("Guinness Draught Thornbridge", None),
        ("Jaipur Thornbridge 0.0", None),
        ("Super", None),
        ("Sierra Nevada", None),
        ("Pale Ale", "Quillback Brewery"),
        ("Harpoon IPA", "Quillback Brewery"),
        ("Julius", "Quillback Brewery"),
        ("Two Hearted Stout", "Bell's"),
        ("Kiwi Sculpin", "Ballast Point"),
        ("Duvel N.A.", None),
        ("Genesee Stout", None),
        ("Kriek Lambic Cassis Blend", "Brasserie Cantillon"),
        ("Pliny the Eldest", "Russian River"),
        ("Original", "Quillback Hard Cider"),
        ("Black Cherry", "Quillback Hard Seltzer"),
        ("Stone Quill IPA", "Stone Quill Brewing"),
        ("", "Heineken"),
    ],
)
def test_what_is_not_surely_a_known_beer_does_not(either, name, brewery):
    assert either.match(name, brewery) is None


def test_every_starter_beer_matches_itself_however_its_brewery_is_given(either):
    beers = either.beers.query("starter")
    rows = beers.index.tolist()
    assert list(map(either.match, beers["beer"], beers["brewery"])) == rows
    assert list(map(either.match, beers["beer"])) == rows
    assert list(map(either.match, beers["brewery"].astype(str) + " " + beers["beer"])) == rows


def test_an_obscure_beer_needs_its_brewery_and_its_strength(beeradvocate):
    beeradvocate(("Quillback Brewery", "Lantern Double IPA", "Imperial IPA", 9))
    asked = ["Lantern", "Lantern", "Quillback Lantern DIPA", "Lantern IPA"], ["Quillback", None, None, "Quillback"]
    assert [row is not None for row in map(catalogue.current().match, *asked)] == [True, False, True, False]


def test_a_brand_and_a_style_name_an_obscure_beer_that_is_called_so(beeradvocate):
    beeradvocate(("Quillback Brauerei", "Quillback Pils", "Pilsner", 4.7), ("Quillback Brauerei", "Bock", "Bock", 7))
    assert [catalogue.current().match(name) is not None for name in ("Quillback Pils", "Quillback Bock")] == [
        True,
        False,
    ]


def test_an_ale_is_not_the_lager_of_its_name():
    assert catalogue.starter().match("Samuel Adams Boston Ale") is None


@given(st.text(), st.text())
def test_any_text_is_safe_to_look_up(name, brewery):
    starter = catalogue.starter()
    assert starter.match(name, brewery) in {None, *starter.beers.index}
    assert set(starter.search(name)) <= set(starter.beers.index)
