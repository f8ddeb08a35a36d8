import csv
import io

import pytest
from playwright.sync_api import expect

from benchmarks.browser import PHONE, settle
from core.recipes.formats import read_recipes
from core.recipes.formats.export import to_beerxml
from core.recipes.recipe import Extra, Figures
from tests.core.recipes.brews import LEARNED, PALE, recipe

HOSTILE = "![x](http://127.0.0.1:9/a.png) <img src=http://127.0.0.1:9/b.png> **bold**"


@pytest.fixture
def page(visit, bare_app):
    return visit(f"{bare_app}/recipe")


def headline(page):
    return page.locator(".verdict h2")


def press(page, role, name):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def fill(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def drop(page, **files):
    uploads = [{"name": name, "mimeType": "text/xml", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").set_input_files(uploads)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def test_a_cold_link_shows_an_answer_that_fits_a_phone(visit, either_app):
    page = visit(f"{either_app}/recipe", PHONE)
    expect(headline(page)).to_have_text("American Pale Ale")
    expect(page.locator(".ranges .track")).to_have_count(5)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_papers_models_rank_13_categories_from_abv_ibu_and_ingredients(page):
    press(page, "radio", "ABV, IBU and ingredients")
    expect(headline(page)).to_have_text("Weissbier")
    press(page, "radio", "Categories")
    page.get_by_text("Naive Bayes (the paper's)").click()
    fill(page, "ABV (%)", "5,2 %")
    expect(page.locator(".figures")).to_contain_text("5.2%")
    expect(page.locator(".verdict li")).to_have_count(13)
    expect(headline(page)).to_have_text("German Origin Ales")
    page.get_by_text("How it works").click()
    expect(page.get_by_text("top-1 error is lowest")).to_be_visible()
    fill(page, "IBU", "-5")
    expect(page.get_by_role("alert")).to_contain_text("IBU “-5” is impossible")


def test_an_edit_changes_the_answer_and_the_export(page):
    press(page, "tab", "Edit recipe")
    fill(page, "Malt or sugar 3", "Roasted barley")
    expect(page.locator(".figures dd").last).to_have_text("25")
    settle(page)
    fill(page, "OG", "1,060")
    expect(page.locator(".figures")).to_contain_text("1.060")
    press(page, "tab", "Fit")
    press(page, "tab", "Edit recipe")
    (exported,) = read_recipes(download(page, "Export as BeerXML")).recipes
    assert (exported.fermentables[2].name, exported.stated.og) == ("Roasted barley", 1.06)


def test_a_hop_is_added_by_keyboard_on_a_phone_and_a_slip_is_named_and_undone(visit, bare_app):
    page = visit(f"{bare_app}/recipe", PHONE)
    page.get_by_role("tab", name="Get closer").press("ArrowRight")
    page.get_by_label("Hop 5", exact=True).focus()
    for text in ("Galena", "", "20", "60", "130"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("Galena: Alpha acid “130” is impossible")
    press(page, "tab", "Fit")
    expect(page.get_by_role("alert")).to_contain_text("the recipe as it was")
    press(page, "tab", "Edit recipe")
    press(page, "button", "Export as BeerXML")
    expect(page.get_by_text("First put this right")).to_be_visible()
    press(page, "button", "Undo")
    press(page, "button", "Remove Magnum")
    assert page.locator(".sheet.hops").evaluate("table => table.scrollWidth <= table.clientWidth")
    (exported,) = read_recipes(download(page, "Export as BeerXML")).recipes
    assert [hop.name for hop in exported.hops] == ["Cascade", "Centennial", "Cascade", "Galena"]
    assert (exported.hops[-1].grams, exported.hops[-1].minutes) == (20, 60)


def test_no_figure_in_the_editor_is_cut_off_on_a_small_phone(visit, bare_app):
    page = visit(f"{bare_app}/recipe", (320, 640))
    press(page, "tab", "Edit recipe")
    page.get_by_role("button", name="Units").click()
    press(page, "radio", "US")
    expect(page.get_by_label("Magnum: oz")).to_have_value("0.564")
    cut_off = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.value)"
    assert page.locator(".sheet input").evaluate_all(cut_off) == []


def test_a_slow_click_that_ends_an_edit_lands_and_a_double_click_removes_one_row(page):
    press(page, "tab", "Edit recipe")
    page.get_by_role("button", name="Remove Magnum").dblclick(delay=60)
    page.get_by_label("Fruit, spice or other 1").fill("Coriander")
    with page.expect_download() as started:
        page.get_by_role("button", name="Export as BeerXML").click(delay=300)
    (exported,) = read_recipes(started.value.path().read_bytes()).recipes
    assert (len(exported.hops), exported.extras[0].name) == (3, "Coriander")


def test_files_and_their_edits_outlast_another_file_and_another_page(page):
    drop(page, **{"stout.xml": to_beerxml(LEARNED["Irish Stout"])})
    expect(headline(page)).to_have_text("Irish Stout")
    press(page, "tab", "Edit recipe")
    fill(page, "Batch (L)", "33")
    drop(page, **{"pale.xml": to_beerxml(PALE._replace(name="Second"))})
    expect(page.locator(".recipe-name")).to_have_text("Second")
    for name in ("Next Pint", "Recipe"):
        press(page, "link", name)
    choose(page, "Look closer", "1. ")
    expect(page.get_by_label("Batch (L)")).to_have_value("33")
    press(page, "button", "Remove, with any edits")
    expect(page.locator(".recipe-name")).to_contain_text("Example")


def test_ingredients_are_added_and_dropped_by_name(page):
    press(page, "radio", "ABV, IBU and ingredients")
    press(page, "button", "Remove Wheat malt")
    press(page, "button", "Remove Weihenstephan Weizen (3068)")
    page.get_by_label("Add an ingredient").press_sequentially(f"roast barley\nWLP004\n{HOSTILE}\n")
    expect(page.get_by_role("button", name="Remove WLP004", exact=True)).to_be_visible()
    expect(headline(page)).to_contain_text("Stout")
    expect(page.get_by_label("Add an ingredient")).to_have_value("")
    expect(page.get_by_text("Not recognised:")).to_contain_text(HOSTILE)


def test_following_the_advice_gets_there(page):
    page.get_by_label("Compare with any style").select_option("Hazy IPA")
    expect(page.locator(".against")).to_contain_text("Too weak")
    press(page, "tab", "Typical")
    expect(page.locator(".staples")).to_contain_text("Flaked oats")
    press(page, "tab", "Get closer")
    press(page, "button", "Make these changes")
    expect(headline(page)).to_have_text("Hazy IPA")
    expect(page.locator(".verdict header")).to_contain_text("By rule")
    press(page, "button", "Undo the last change")
    expect(headline(page)).to_have_text("American Pale Ale")


def test_a_library_with_a_bad_file_a_cider_and_hostile_names(page):
    stout = LEARNED["Irish Stout"]._replace(name=f"={HOSTILE}", extras=(Extra(HOSTILE),), stated=Figures(og=1.09))
    cider = recipe("Apple juice=20", "", "")._replace(name=f"Scrumpy {HOSTILE}")
    drop(page, **{"library.xml": to_beerxml(stout) + to_beerxml(cider), "![x](y).xml": b"Buy hops"})
    expect(headline(page)).to_have_text("Irish Stout")
    expect(page.locator(".recipe-name")).to_have_text(f"={HOSTILE}")
    expect(page.get_by_text("![x](y).xml: There is no whole recipe")).to_be_visible()
    expect(page.locator(".figures")).to_contain_text("stated 1.090")
    page.get_by_text("How each ingredient was read").click()
    expect(page.locator(".plain-table")).to_contain_text(HOSTILE)
    assert not page.get_by_test_id("stMain").locator("img").count()

    rows = list(csv.DictReader(io.StringIO(download(page, "Download CSV").decode("utf-8-sig"))))
    assert [(row["Recipe"][:4], row["Style"]) for row in rows] == [("'=![", "Irish Stout"), ("Scru", "Not beer: cider")]
    press(page, "tab", "Edit recipe")
    fill(page, "Batch (L)", "33")
    choose(page, "Look closer", "Scrumpy")
    expect(page.get_by_text("This is cider, not beer")).to_contain_text("**bold**")
    expect(page.get_by_label("Name", exact=True)).to_have_value(f"Scrumpy {HOSTILE}")
    choose(page, "Look closer", "1. =")
    expect(page.get_by_label("Batch (L)")).to_have_value("33")
