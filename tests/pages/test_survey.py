import json

from playwright.sync_api import expect

from benchmarks.browser import PHONE, settle

HOSTILE = '![x](http://127.0.0.1:9/a.png) <img src="http://127.0.0.1:9/b.png"> **bold**'


def beers(page, label="Recommended beers"):
    return page.get_by_role("list", name=label).get_by_role("listitem")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def answer(page, query, name, verdict="Like"):
    page.get_by_label("Or look up a beer that you know").fill(query)
    button = beers(page, "Search results").get_by_role("button", name=f"{verdict} {name}", exact=True)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    settle(page)


def upload(page, label, name, text):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def stored(page):
    return page.evaluate("Object.keys(localStorage).filter((name) => name.startsWith('nextpint.')).sort()")


def test_cards_and_search_shape_the_list_on_a_phone(either_app, visit):
    page = visit(f"{either_app}/survey", PHONE)
    expect(beers(page)).to_have_count(10)
    card = page.locator(".taste-card strong")
    first = card.inner_text()
    page.get_by_role("button", name="Haven't had it").press("Enter")
    expect(card).not_to_have_text(first)
    page.get_by_role("button", name="Undo").click()
    expect(card).to_have_text(first)

    answer(page, "guiness", "Guinness Draught")
    expect(beers(page).first).to_contain_text("You liked Guinness Draught")
    expect(page.locator(".taste-profile")).to_contain_text("Porter & stout")
    page.get_by_role("slider").press("End")
    expect(page.get_by_text("a chance of at least 95%")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def test_filters_and_the_papers_engine(bare_app, visit):
    page = visit(f"{bare_app}/survey")
    expect(page.get_by_text("from the starter list")).to_contain_text("The crowd is BeerAdvocate's, up to 2012.")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Alcohol-free only").check()
    expect(beers(page).first).to_contain_text("Alcohol")
    page.get_by_role("button", name="Clear filters").click()
    expect(page.get_by_label("Alcohol-free only")).not_to_be_checked()
    page.get_by_label("Porter & stout").check()
    page.get_by_label("ABV up to").select_option("4.5%")
    page.get_by_label("Brewed in").select_option("Ireland")
    expect(beers(page).filter(has_text="Guinness Draught")).to_have_count(1)
    expect(beers(page).filter(has_not_text="Irish Dry Stout · 4")).to_have_count(0)
    page.get_by_role("button", name="Clear filters").click()

    page.get_by_text("How this works").click()
    page.get_by_test_id("stRadio").get_by_text("Naive Bayes").click()
    expect(page.get_by_text("like at least one")).to_be_visible()
    for count, verdict in enumerate(["Like", "Like", "Dislike", "Dislike"], 1):
        page.get_by_role("button", name=verdict, exact=True).click()
        expect(page.locator(".taste-card")).to_contain_text(f"{count} of 10")
    expect(page.get_by_text("at bias 0.5")).to_be_visible()
    expect(page.get_by_test_id("stMetric").filter(has_text="Recommendation error")).to_contain_text("%")
    expect(page.get_by_text("Naive Bayes with bias 0.001 takes")).to_be_visible()


def test_answers_stay_in_one_browser_until_erased(bare_app, visit):
    page = visit(f"{bare_app}/survey")
    answer(page, "orval", "Orval")
    answer(page, "duvel", "Duvel")
    page.evaluate("localStorage.setItem('nextpint.answer.v1.torn', '{\"name\": \"To')")
    page.reload()
    expect(page.get_by_text("Damage was found in 1 of the 3 answers")).to_be_visible()
    stranger = visit(f"{bare_app}/survey")
    expect(stranger.get_by_text("0 of 10")).to_be_visible()

    open_tab(page, "Your answers")
    page.get_by_role("button", name="Dislike Orval").click()
    expect(page.get_by_text("1 liked, 1 not")).to_be_visible()
    page.get_by_role("button", name="Remove your answer to Duvel").click()
    expect(beers(page, "Your answers")).to_have_count(1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    exported = download.value.path().read_text()
    assert [(each["name"], each["opinion"]) for each in json.loads(exported)["answers"]] == [("Orval", -1)]
    assert len(stored(page)) == 2

    page.get_by_role("button", name="Erase").click()
    page.get_by_role("button", name="Erase all").click()
    page.wait_for_function("!Object.keys(localStorage).some((name) => name.startsWith('nextpint.'))")
    upload(page, "Import answers", "answers.json", exported)
    expect(page.get_by_text("0 liked, 1 not")).to_be_visible()


def test_two_tabs_share_their_answers(bare_app, browser):
    with browser.new_context() as context:
        one, other = context.new_page(), context.new_page()
        for page in (one, other):
            page.goto(f"{bare_app}/survey")
            settle(page)
        answer(one, "orval", "Orval")
        answer(other, "duvel", "Duvel")
        expect(one.get_by_text("2 of 10")).to_be_visible()
        assert len(stored(other)) == 2


def test_a_history_ranks_a_tap_list_and_names_stay_text(either_app, visit):
    page = visit(f"{either_app}/survey")
    quoted = '"' + HOSTILE.replace('"', '""') + '"'
    ratings = [f"{quoted},Gose,5", *(f"Salt {n},Gose,4\nSoot {n},Oatmeal Stout,2" for n in range(25))]
    open_tab(page, "Your answers")
    upload(page, "An Untappd export", "mine.csv", "\n".join(["beer,style,rating", *ratings]))
    expect(page.get_by_text("26 liked, 25 not")).to_be_visible()
    settle(page)
    page.reload()
    expect(beers(page).first).to_contain_text(HOSTILE)

    open_tab(page, "Tap list")
    page.get_by_label("Paste or type").fill(
        f"name,style,price\nNight,Oatmeal Stout,5\n{quoted.replace('x', 'y')},Gose,6"
    )
    page.get_by_role("button", name="Rank these").click()
    taps = beers(page, "The tap list")
    expect(taps).to_have_count(2)
    expect(taps.first).to_contain_text(f"{HOSTILE.replace('x', 'y')} Best value")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8-sig").splitlines()[2].startswith("Night,")
    expect(page.get_by_test_id("stMain").locator("img")).to_have_count(0)


def test_a_beer_that_is_not_there_can_be_added(bare_app, visit):
    page = visit(f"{bare_app}/survey")
    page.get_by_label("Or look up a beer that you know").fill("Shed Night")
    page.get_by_text("Not there? Add it").click()
    page.get_by_role("button", name="Add as a like").click()
    expect(page.get_by_role("alert")).to_contain_text("Give it a name and a style")
    page.get_by_role("combobox", name="Style").select_option("Oatmeal Stout")
    page.get_by_role("button", name="Add as a like").click()
    expect(beers(page).first).to_contain_text("You liked Shed Night")
