"""Whole pages: our own invented ones, and real ones. Then what a row may and may not say."""

import json
from pathlib import Path

import pytest

from benchmarks.menus import real
from core import catalogue
from core.data import styles
from core.menus.servings import volume
from core.menus.text import read_menu
from tests.core.menus.helpers import ranked

PAGES = Path(__file__).parent / "pages"


def cells(text, column):
    rows = read_menu(text, catalogue.starter()).rows.reindex(columns=[column]).astype(object)
    return rows[column].where(rows[column].notna(), None).tolist()


@pytest.mark.parametrize(("page", "expected"), json.loads((PAGES / "expected.json").read_text("utf-8")).items())
def test_a_page_gives_its_beers_and_nothing_else(page, expected):
    rows = read_menu((PAGES / f"{page}.txt").read_text("utf-8"), catalogue.starter()).rows.query("status == 'beer'")
    read = json.loads(rows.reindex(columns=["beer", "abv", "price"]).to_json(orient="values"))
    assert [figures for _, *figures in read] == [figures for _, *figures in expected]
    assert all(wanted.casefold() in name.casefold() for (name, *_), (wanted, *_) in zip(read, expected, strict=True))


@pytest.mark.parametrize(("set_aside", "least_score"), [(False, 0.92), (True, 0.82)])
def test_real_pages(shared, set_aside, least_score):
    files = real.labelled(shared / "examples" / "real-menus" / "text", set_aside=set_aside)
    summary = real.summary(list(map(real.scored, files)))
    assert summary["score"] >= least_score
    assert summary["first_is_beer"] >= 0.93
    assert summary["misstated_per_beer"] <= 0.02


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        ("Fog IPA 6% $7\nMill Porter 5% $6 (sold out)\nDoor Amber 5% $6", ["beer", "sold out", "beer"]),
        ("Fog IPA 6% 4,50 €\nMühle Pils 5% 3,90 € - ausverkauft", ["beer", "sold out"]),
        ("1. Fog IPA 6% $7\n2. Sold out\n3. Door Amber 5% $6", ["beer", "beer"]),
        ("Fog IPA 6% $7\nMill Porter 5% $6\nOn deck\nDoor Amber 5%", ["beer", "beer", "coming soon"]),
        ("Fog IPA 6% $7\nNight Flight 5% $6\nTasting Flight $12", ["beer", "beer", "flight"]),
        ("Keg\nFog IPA 6% £6\nMill Porter 5% £5\n\nKegs to go\nDoor Amber 5% £90", ["beer", "beer", "keg"]),
        ("Dimma IPA 6% 89 kr\nKvarn Lager 5,3% 33 cl 79 kr SLUT", ["beer", "sold out"]),
        ("Fog IPA 6% $7\nMill Porter 5% $6\nFlights\nIPA Flight 4 x 4oz $16.00", ["beer", "beer", "flight"]),
    ],
)
def test_beers_that_cannot_be_ordered_are_set_apart(text, statuses):
    assert cells(text, "status") == statuses


@pytest.mark.parametrize(
    ("text", "strengths"),
    [
        ("Moulin Triple 8,5° 6,20 €\nBush Ambrée 12° 7,00 €\nMoulin Blonde 5° 4,80 €", [8.5, 12, 5]),
        ("Točené pivo\nMlynář světlý 10° 39 Kč\nHradní ležák 12% 45 Kč\nHavran 13° 5,4% 52 Kč", [None, None, 5.4]),
        ("Paulaner Weißbier 0,5 l 4,90 €\nMühlbach Pils 0,51 4,20 €\nMühlbach Hell 0,5 I 4,10 €", [None] * 3),
        ("Mühlbach Märzen\nStammwürze 13,5 %, Alkohol 5,8 %\n4,20 €", [5.8]),
        ("Mühlbach Weizen (hell, dunkel oder alkoholfrei) 4,20 €\nMühlbach Pils (alkoholfrei) 3,90 €", [None, None]),
        ("Erdinger (alkoholfrei) 4,20 €\nHeineken (alcohol-free) 3,90 €", [0.4, 0]),
        ("Alkoholfreie Biere\nMühlbach Pils 3,90 €\nMühlbach Weizen 4,20 €", [None, None]),
        ("Mühlbach Hell 0,5 4,60\nDachs Bock 0,3 3,90\nOtter Pils 0,4 4,20\nOtter Weizen 0,5 4,80", [None] * 4),
        ("Badger Bock 0.33 €4\nOtter Stout 0.5 €5\nOtter IPA 0.4 €5", [None] * 3),
        ("Otter Pils 0,3 / 0,5 3,50 / 4,80\nBadger Dunkel 0,5 4,80", [None] * 2),
        ("Otter IPA 6.5 €7\nBadger Pale 0.5 €5\nOtter Pils 4.8 €6", [6.5, 0.5, 4.8]),
        ("Alcohol-Free\nHarbour Light £4\nHarbour Fog IPA 6.4% £6", [None, 6.4]),
        ("Cider & Alcohol-Free\nHollow Tree £5\nHarbour Light £4", [None, None]),
        ("Alcohol-Free Beer\nErdinger €5\nBrewdog Punk AF €4.50\nHeineken €4", [0.4, 0.5, 0]),
        ("Harbour Light 0.0% also available €4\nFog 0.5%, also in cans €5", [0, 0.5]),
        ("Harbour Fog £5 (we do a 0.5% too)\nClear Head 0.5% gluten free £4", [None, 0.5]),
        ("Heineken 0.0% Lager £5\nPeroni 0.0% Italy £5\nGuinness or Guinness 0.0% £6", [0, 0, None]),
        ("Harbour Light\nA crisp lager at just 0.5%\n£4\nStella Artois (0.0%) £4", [0.5, 0]),
    ],
)
def test_a_strength_is_never_guessed(text, strengths):
    assert cells(text, "abv") == strengths


@pytest.mark.parametrize(
    ("description", "style"),
    [
        ("Juicy, with mango and citrus.", "Hazy IPA"),
        ("A smooth oatmeal stout with a hint of citrus.", "Oatmeal Stout"),
        ("Trouble, aux notes de banane et de girofle.", "Hefeweizen"),
        ("Named after the landlord's dog.", None),
    ],
)
def test_a_description_gives_an_unknown_beer_its_style(description, style):
    text = f"Harbour Fog 6.4% $7\n{description}\nDuvel 8.5% $9\n{description}"
    assert cells(text, "style") == [style and styles.resolve(style).name, None]
    assert cells(text, "description") == [description] * 2


@pytest.mark.parametrize(
    "line",
    [
        "Guinness €6.50 (0.0 also available)",
        "Heineken (also 0.0%) €6.50",
        "Heineken €6.50\nAlso available as 0.0",
        "Peroni €6.50 - 0.5% version available",
        "Erdinger Weissbier, auch alkoholfrei 6,50 €",
        "Erdinger Weissbier auch alkoholfrei 6,50 €",
        "Leffe Blonde (avec ou sans alcool) 6,50 €",
        "Estrella Galicia (con o sin alcohol) 6,50 €",
        "Erdinger Weissbier (auf Wunsch alkoholfrei) 6,50 €",
        "Leffe Blond (ook 0.0) €6,50",
        "Estrella Galicia (también 0,0) 6,50 €",
        "Carlsberg €6.50 (non-alcoholic version on request)",
        "Peroni (5% or 0.0%) €6.50",
        "Heineken 0.0% or 5% €6.50",
        "Heineken (classic or 0.0%) €6.50",
        "Amstel 4.1% or 0.0 €6.50",
        "Guinness €6.50 (0.0% €5)",
        "Guinness €6.50\nDriving? Try the 0.0%",
        "Estrella Damm (ask about our 0.0) €6.50",
        "Corona €6.50 (driving? we have 0.0%)",
        "Heineken €6.50, 0.0% in bottles",
        "Paulaner Weissbier 5,5% (alkoholfrei 0,0%) 6,50 €",
    ],
)
def test_the_offer_of_an_alcohol_free_twin_leaves_a_beer_its_alcohol(items, line):
    taps = ranked(f"Duvel €7\n{line}", items)
    assert sorted((tap.price, tap.pick.beer.abv > 4) for tap in taps) == [(6.5, True), (7, True)]


def test_a_bare_measure_is_a_glass():
    assert cells("Badger Bock 0,3 3,90\nOtter Pils 0,4 4,20", "serving") == ["0,3 l", "0,4 l"]


@pytest.mark.parametrize(
    "text",
    [
        "Alcohol-free\nOtter IPA £4\nMoonless Stout £4\nQuiet Night £4",
        "Otter IPA (alcohol-free) £4\nMoonless Stout (alcohol-free) £4",
        "name,style,category\nOtter,Hazy IPA,Alcohol free\nMoonless,,Alcohol free",
    ],
)
def test_an_unknown_beer_that_is_called_alcohol_free_gets_that_style_and_no_figure(items, text):
    beers = [tap.pick.beer for tap in ranked(text, items)]
    assert {(styles.resolve(beer.style).family, beer.abv) for beer in beers} == {(styles.ALCOHOL_FREE, None)}


def test_a_half_never_costs_more_than_its_pint():
    text = "Cask\tHalf\tPint\nFog 4.3%\t£2.70\t£5.30\nKeg\nMist 4.2% £6.20 / £3.15"
    assert (cells(text, "price"), cells(text, "serving")) == ([5.3, 6.2], ["pint", "pint"])


@pytest.mark.parametrize(("serving", "assumed"), [("pinte", "a 500 ml pinte"), ("pints", "a 568 ml pint")])
def test_a_continental_pint_is_half_a_litre(serving, assumed):
    assert volume(serving, currency="€").assumed == assumed


@pytest.mark.parametrize(("heading", "style"), [("Cider", "Cider"), ("Beer & Cider", None)])
def test_a_heading_says_what_is_cider(heading, style):
    assert cells(f"{heading}\nHollow Tree Gold 4.8% £5.40\nOld Maud 6.8% £5.60", "style") == [style] * 2


def test_an_address_and_soft_drinks_are_not_ranked(items):
    text = "Fog IPA 6% $7\nMill Porter 5% $6\nCoca-Cola $3\nNitro Cold Brew $6\n1420 Mill Street, Bend, OR 97701"
    assert {tap.name for tap in ranked(text, items)} == {"Fog IPA", "Mill Porter"}


def test_a_very_long_description_does_not_refuse_the_page():
    story = "It pours bright and drinks clean, and we have brewed it since the day that we opened. " * 100
    assert cells(f"Fog Pils 5% $6\n{story}\nMill Porter 5.2% $7\nRoasty and smooth.", "price") == [6, 7]


def test_a_row_has_its_vessel_currency_and_lines():
    text = "Bières pression\nMoulin Blonde\n5,2%\n4,80 €\n\nBouteilles\nMoulin Triple\n8,5%\n6,20 €"
    columns = {"vessel": ["draught", "bottle"], "currency": ["€", "€"], "first_line": [2, 7], "last_line": [4, 9]}
    assert {column: cells(text, column) for column in columns} == columns


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Better Half $7", ["Better Half"]),
        ("Harbour Fog\nOld Mill\nRed Door", ["Harbour Fog", "Old Mill", "Red Door"]),
        ("Guinness\nIPA\nLager\nStout", ["Guinness", "IPA", "Lager", "Stout"]),
        ("Harbour Fog\nIPA\nOld Mill\nPorter\nRed Door\nAmber Ale", ["Harbour Fog", "Old Mill", "Red Door"]),
        ("Hello, Sunshine - Pale Ale - 5% - $6\nOld Mill - Porter - 5.2% - $6", ["Hello, Sunshine", "Old Mill"]),
        ("Harbour Fog, Salem, OR 6.4% $7\nOld Mill, Bend, OR 5.2% $6", ["Harbour Fog", "Old Mill"]),
        ("Weizen hell, dunkel oder alkoholfrei 4,20 €\nMühlbach Pils 3,90 €", ["Weizen hell", "Mühlbach Pils"]),
        (
            "201 Mühlbach Gold 3,80 €\n202 Mühlbach Pils 3,90 €\n203 Radler 3,50 €",
            ["Mühlbach Gold", "Mühlbach Pils", "Radler"],
        ),
        ("Peroni 33cl 3,00 €\nPeroni 66cl 5,00 €\nMoretti 33cl 3,00 €", ["Peroni", "Moretti"]),
    ],
)
def test_where_a_name_ends(text, names):
    assert cells(text, "beer") == names


@pytest.mark.parametrize("style", ["Oatmeal Stout (Nitro)", "Amber Ale (Cask)"])
@pytest.mark.parametrize("figures", ["5.9% | 7", "5.9% ABV\n$7\n"])
def test_a_remark_in_brackets_is_no_name(style, figures):
    beers = {"Harbour Fog": "IPA", "Midnight Oil": style, "Red Door": "Amber Ale", "Sun Up": "Kolsch"}
    text = "ON TAP\n" + "\n".join(f"{name}\n{its}\n{figures}" for name, its in beers.items())
    assert (cells(text, "beer"), cells(text, "brewery")) == ([*beers], [None] * 4)


@pytest.mark.parametrize("layout", ["{} - IPA - {} - 6% - $7", "{}\n{}\nIPA 6% $7"])
def test_a_town_is_neither_beer_nor_brewery(layout):
    towns = {"Harbour Fog": "Bend, OR", "Old Mill": "Duluth, MN", "Red Door": "Golden, CO", "Sun Up": "Bend, OR"}
    text = "\n".join(map(layout.format, towns, towns.values()))
    assert (cells(text, "beer"), cells(text, "brewery")) == ([*towns], [None] * 4)


def test_a_brewery_may_stand_before_its_state_or_town():
    assert cells("Fog - Deschutes, OR - 6% $7\nOld Mill - Deschutes, OR - 5% $7", "brewery") == ["Deschutes"] * 2
    assert cells("Fog\nIPA\n6% ABV 35 IBU Tin Shed Brewing Company Milford, CT", "brewery") == [
        "Tin Shed Brewing Company"
    ]


@pytest.mark.parametrize(
    ("text", "pint"),
    [
        ("Fog IPA 6% 7\nMill Porter 5% 6\n418 Wayne Ave, Dayton, OH 45410", 473),
        ("Fog IPA 6% 7\nMill Porter 5% 6\nCall (937) 555-0188", 473),
        ("Bud Light 5\nYuengling 5\nGuinness 7", 473),
        ("Budweiser 5\nCarling 5\nGuinness 6\nCall 0161 496 0188", 568),
    ],
)
def test_bare_prices_buy_the_pint_of_the_menus_country(items, text, pint):
    assert {tap.size.millilitres for tap in ranked(text, items)} == {pint}


def test_an_alcohol_free_section_ends_at_the_next_heading():
    text = "Alkoholfritt\nMunkholm 0,33l 69,-\nSolo 55,-\nVin\nHusets rødvin 125,-\nØl\nBrygga Pils 0,4l 109,-"
    assert cells(text, "abv") == [0, None, None, None]


def test_a_soda_among_beverages_is_not_ranked(items):
    text = "Beverages\nDr. Brown's Cream Soda 3\nBudweiser 4\nHeineken 5"
    assert {tap.name for tap in ranked(text, items)} == {"Budweiser", "Heineken"}
