import csv
import io
import re

from playwright.sync_api import expect

from benchmarks.browser import PHONE
from core.recipes.classification import results
from core.recipes.formats import read_recipes
from core.recipes.formats.export import to_beerxml
from core.recipes.recipe import Extra, Figures
from tests.core.recipes.brews import LEARNED, recipe
from tests.pages.helpers import (
    HOSTILE,
    chart_title,
    choose,
    click,
    download,
    field,
    fill,
    fits_the_window,
    html_of,
    open_page,
    press,
    stored,
    upload,
)


def headline(page):
    return page.locator(".verdict h2")


def test_a_cold_link_shows_an_answer_that_fits_a_phone(visit, bare_app):
    page = visit(f"{bare_app}/recipe", PHONE)
    expect(headline(page)).to_have_text("American Pale Ale")
    expect(page.locator(".ranges .track")).to_have_count(5)
    expect(page.get_by_label("ABV (%)")).to_be_in_viewport()
    assert fits_the_window(page)


def test_a_ruled_answer_has_entry_help_and_no_percentages():
    app = open_page("recipe")
    app.text_input("typed-abv").set_value("5.2").run()
    app.multiselect[0].set_value(["Wheat malt", "Weihenstephan Weizen (3068)", "Raspberry"]).run()
    assert "<h2>Fruit Beer" in html_of(app)
    assert "%</b>" not in html_of(app).partition('class="ranking"')[2].partition("</ol>")[0]
    assert app.code[0].value == "Base style: 10A Weissbier. Special ingredients: Raspberry. Strength: 5.2% ABV."


def test_typed_figures_and_ingredients_are_answered_for_and_the_model_is_kept():
    app = open_page("recipe")
    app.text_input("typed-abv").set_value("5,2 %").run()
    app.multiselect[0].set_value(["Wheat malt", "Weihenstephan Weizen (3068)"]).run()
    assert "<h2>Weissbier" in html_of(app)
    app.segmented_control("guide").set_value("Categories").run()
    app.radio("recipe-model").set_value("naive-bayes").run()
    for guide in ("BJCP 2008", "Categories"):
        app.segmented_control("guide").set_value(guide).run()
    app = open_page("recipe", stored(app))
    assert app.radio("recipe-model").value == "naive-bayes"
    assert "<h2>German Origin Ales" in html_of(app)
    app.text_input("typed-ibu").set_value("-5").run()
    assert "is impossible" in app.error[0].value
    app.radio("subject").set_value(False).run()
    assert "Example: Back Porch" in html_of(app)


def test_the_method_shows_the_papers_smoothing_chart():
    app = open_page("recipe")
    app.session_state["recipe-method"] = True
    chart = app.run().get("plotly_chart")[0]
    error, smoothing = results.errors_by_smoothing().query("guesses == 1")[["error", "smoothing"]].T.to_numpy()
    assert f"lowest, {error.min():.1%}, at a smoothing of {smoothing[error.argmin()]:g}" in chart_title(chart)


def test_following_the_advice_gets_there():
    app = open_page("recipe", style="Hazy IPA")
    assert "Too weak" in html_of(app)
    assert "Flaked oats" in html_of(open_page("recipe", style="Hazy IPA", view="Typical"))
    app = open_page("recipe", style="Hazy IPA", view="Get closer")
    click(app, "Make these changes")
    assert "<h2>Hazy IPA" in html_of(app)
    click(app, "Undo the last change")
    assert "<h2>American Pale Ale" in html_of(app)


def test_edits_typed_on_a_phone_keep_the_cursor_and_reach_the_figures_in_view_and_the_export(visit, bare_app):
    page = visit(f"{bare_app}/recipe?view=Edit+recipe", PHONE)
    page.locator(".st-key-recipe-fermentables-2-name input").fill("Roasted barley")
    page.keyboard.press("Tab")
    expect(page.locator(".so-far dd").last).to_have_text("25")
    page.keyboard.type("0.6")
    page.keyboard.press("Enter")
    expect(page.locator(".so-far dd").last).to_have_text("39")
    fill(page, "OG", "1,060")
    expect(page.locator(".so-far dd").first).to_have_text("1.060")
    expect(page.locator(".so-far")).to_be_in_viewport(ratio=1)
    assert fits_the_window(page)
    page.get_by_label("Name", exact=True).fill("Typed last")
    (exported,) = read_recipes(download(page, "Export as BeerXML")).recipes
    assert (exported.fermentables[2][:2], exported.stated.og) == (("Roasted barley", 0.6), 1.06)
    assert exported.name == "Typed last"


def test_typing_ahead_of_a_slow_connection_does_not_bring_back_a_cleared_colour(visit, bare_app):
    page, held, sockets = visit(bare_app), [], []

    def relay(browser):
        sockets.append(browser)
        browser.connect_to_server().on_message(lambda each: held.append(each) if held else browser.send(each))

    page.route_web_socket("**/stream", relay)
    page.goto(f"{bare_app}/recipe?view=Edit+recipe")
    page.locator(".st-key-recipe-fermentables-2-name input").fill("Roasted barley")
    expect(page.get_by_role("button", name="Export as BeerXML")).to_be_visible()
    held.append(None)
    page.keyboard.press("Tab")
    while not any(b"Remove Roasted barley" in each for each in held[1:]):
        page.wait_for_timeout(50)
    page.keyboard.type("0.6")
    page.keyboard.press("Enter")
    late = held[1:]
    held.clear()
    for each in late:
        sockets[0].send(each)
    expect(page.locator(".so-far dd").last).to_have_text("39")


def test_rows_are_added_changed_refused_and_removed():
    app = open_page("recipe", view="Edit recipe")
    field(app, "recipe-hops-0-alpha").set_value("130").run()
    assert "Alpha acid “130” is impossible" in app.error[0].value
    click(app, "Undo")
    assert (field(app, "recipe-hops-0-alpha").value, len(app.error)) == ("13", 0)
    app.button("remove-row-hops-0").click().run()
    assert next(each.value for each in app.text_input if each.label == "Hop") == "Cascade"
    field(app, "recipe-add-extras").set_value("Vanilla").run()
    assert (field(app, "recipe-add-extras").value, field(app, "recipe-extras-0-use").value) == (None, None)
    field(app, "recipe-extras-0-grams").set_value("2 beans").run()
    field(app, "recipe-extras-0-use").set_value("Secondary").run()
    app = open_page("recipe", stored(app), view="Edit recipe")
    assert (field(app, "recipe-extras-0-grams").value, field(app, "recipe-extras-0-use").value) == (
        "2 items",
        "Secondary",
    )
    assert any("cannot count" in caption.value for caption in app.caption)


def test_an_edited_example_stays_beside_unreadable_text_and_goes_with_its_typo_when_removed():
    app = open_page("recipe", view="Edit recipe")
    field(app, "recipe-hops-0-alpha").set_value("5..5").run()
    app.text_area[0].set_value("Dear Sam")
    click(app, "Read it")
    assert field(app, "recipe-hops-0-alpha").value == "5..5"
    click(app, "Dismiss")
    app.button("remove-recipe--1").click().run()
    assert field(app, "recipe-hops-0-alpha").value == "13"
    click(app, "Put back")
    assert field(app, "recipe-hops-0-alpha").value == "5..5"


def test_a_recipe_emptied_of_everything_gets_no_style():
    app = open_page("recipe", view="Edit recipe")
    while buttons := [each for each in app.button if re.match("remove-row-", each.key or "")]:
        buttons[0].click().run()
    assert "<h2>" not in html_of(app)
    assert "nothing to go by" in app.warning[0].value


def test_a_typed_list_becomes_its_ingredients():
    app = open_page("recipe")
    app.multiselect[0].set_value(["Pilsner malt, Saaz, saison yeast"]).run()
    assert app.multiselect[0].value == ["Pilsner malt", "Saaz", "saison yeast"]
    assert "<h2>Saison" in html_of(app)


def test_a_library_with_a_bad_file_a_cider_and_hostile_names(visit, bare_app):
    page = visit(f"{bare_app}/recipe")
    stout = LEARNED["Irish Stout"]._replace(name=f"={HOSTILE}", extras=(Extra(HOSTILE),), stated=Figures(og=1.09))
    cider = recipe("Apple juice=20", "", "")._replace(name=f"Scrumpy {HOSTILE}")
    upload(page, {"library.xml": to_beerxml(stout) + to_beerxml(cider), "![x](y).xml": b"Buy hops"})
    expect(headline(page)).to_have_text("Irish Stout")
    expect(page.locator(".recipe-name")).to_have_text(f"={HOSTILE}")
    expect(page.get_by_text("![x](y).xml: There is no whole recipe")).to_be_visible()
    expect(page.locator(".figures")).to_contain_text("stated 1.090")
    page.get_by_text("How each ingredient was read").click()
    expect(page.locator(".plain-table")).to_contain_text(HOSTILE)
    assert not page.get_by_test_id("stMain").locator("img").count()
    rows = list(csv.DictReader(io.StringIO(download(page, "Download CSV").decode("utf-8-sig"))))
    assert [(row["Recipe"][:4], row["Style"]) for row in rows] == [("'=![", "Irish Stout"), ("Scru", "Not beer: cider")]

    press(page, "button", "Dismiss")
    press(page, "tab", "Edit recipe")
    fill(page, "Batch (L)", "33")
    upload(page, {"again.xml": to_beerxml(cider)})
    expect(page.get_by_text("That is here already")).to_be_visible()
    after = list(csv.DictReader(io.StringIO(download(page, "Download CSV").decode("utf-8-sig"))))
    assert [row["Edited"] for row in after] == ["True", "False"]
    assert float(after[0]["OG"]) < float(rows[0]["OG"])
    choose(page, "Look closer", "Scrumpy")
    expect(page.get_by_text("This is cider, not beer")).to_contain_text("**bold**")
    expect(page.get_by_label("Name", exact=True)).to_have_value(f"Scrumpy {HOSTILE}")
    choose(page, "Look closer", "1. =")
    expect(page.get_by_label("Batch (L)")).to_have_value("33")
    for _ in range(2):
        press(page, "button", re.compile("^Remove “"))
    expect(page.locator(".recipe-name")).to_contain_text("Example")


def test_pasted_text_opens_in_the_editor_with_its_lines_and_unreadable_text_stays():
    app = open_page("recipe")
    app.text_area[0].set_value("Dear Sam").run()
    click(app, "Read it")
    assert "no whole recipe" in app.error[0].value
    assert app.text_area[0].value == "Dear Sam"

    text = f"Wheat\n20 L\n2.5 kg wheat malt\n2 kg Pilsner malt\n15 g Perle, 60 min\nWLP300\n\n{HOSTILE} is a fine name."
    app.text_area[0].set_value(text).run()
    click(app, "Read it")
    assert (app.text_area[0].value, field(app, "recipe-hops-0-grams").value) == ("", "15")
    app = open_page("recipe", stored(app), view="Edit recipe")
    assert "<h2>Weissbier" in html_of(app)
    assert "Hop: Perle, 15 g, boil 60 min" in html_of(app)
    assert "Not used" in html_of(app)
    assert HOSTILE not in html_of(app)
