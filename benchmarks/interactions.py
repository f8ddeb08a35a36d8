"""Everything that a visitor can do on a page, for the speed benchmark. Each action differs from the turn before."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page

from . import ROOT
from .browser import open_list, settle

Action = Callable[[Page, int], object]
EXAMPLES = ROOT.parent / "shared" / "examples"
_PROFILE = ROOT / "tests" / "core" / "recommender" / "fixtures" / "profile-v1.json"
_QUERIES = ("guiness", "sierra nevada pale", "dogfish 60 min", "westmalle", "kolsch", "punk ipa", "old rasputin")


class Interaction(NamedTuple):
    address: str
    act: Action
    before: Action | None = None
    """Runs before each turn, and is not timed."""


def press(role: str, *names: str) -> Action:
    return lambda page, turn: page.get_by_role(role, name=names[turn % len(names)], exact=True).first.click()  # type: ignore[arg-type]


def containing(text: str) -> Action:
    """Presses a button whose name has an icon's too."""
    return lambda page, turn: page.get_by_role("button", name=text).first.click()


def tap(*texts: str) -> Action:
    return lambda page, turn: page.get_by_text(texts[turn % len(texts)], exact=True).first.click()


def slide(page: Page, turn: int) -> None:
    page.get_by_role("slider").first.press("ArrowLeft" if turn % 2 else "ArrowRight")


def pick(label: str, among: int = 5) -> Action:
    def act(page: Page, turn: int) -> None:
        open_list(page, label)
        page.evaluate("window.watch.acted = null")
        page.get_by_role("option").nth(turn % among + 1).click()

    return act


def enter(label: str, texts: Sequence[str], key: str = "Enter") -> Action:
    def act(page: Page, turn: int) -> None:
        field = page.get_by_label(label, exact=True)
        field.fill(texts[turn % len(texts)])
        # The entry starts with the key, and not with the typing.
        page.evaluate("window.watch.acted = null")
        field.press(key)

    return act


def answer_card(page: Page, turn: int) -> None:
    page.locator(".st-key-card button").nth(turn % 2).click()


def _pause(page: Page, turn: int) -> None:
    """Without it, the next answer would be taken for the second half of a double tap."""
    settle(page)


def edit_cell(page: Page, turn: int) -> None:
    field = page.get_by_label("kg", exact=True).first
    field.fill(f"{3 + turn / 20}")
    page.evaluate("window.watch.acted = null")
    field.press("Enter")


def add(label: str) -> Action:
    """To a multiselect, whose list stays open until it is closed."""

    def act(page: Page, turn: int) -> None:
        pick(label)(page, turn)
        page.keyboard.press("Escape")

    return act


def upload(example: str | Path, label: str = "") -> Action:
    uploader = "[data-testid=stFileUploader]"
    return lambda page, turn: (
        page.locator(uploader, has_text=label).locator("input").set_input_files(EXAMPLES / example)
    )


def after_first(act: Action) -> Action:
    return lambda page, turn: turn and act(page, turn)


def in_turn(*actions: Action) -> Action:
    def act(page: Page, turn: int) -> None:
        for each in actions:
            each(page, turn)
            settle(page)

    return act


def once(act: Action) -> Action:
    return lambda page, turn: turn or act(page, turn)


_START_LABEL = "Or start from styles and flavours"
_START = tap(_START_LABEL)
_HISTORY = upload("drinkers/b.csv", "Untappd")
_ADD_RATINGS = press("button", "These are mine: add them to my answers")
_REMOVE_HISTORY = after_first(press("button", "Remove this history"))
_EXPLORE_TABS = ("Ratings", "Repeats", "Information", "What follows", "Careers", "Trends", "Map", "Compare", "Overview")

INTERACTIONS: dict[str, Interaction] = {
    "Top bar": Interaction(
        "", press("link", "Next Pint", "Survey", "Next", "Recipe", "Data"), once(press("link", "Data"))
    ),
    "Top bar, to Explore": Interaction("", press("link", "Next Pint", "Explore"), once(press("link", "Data"))),
    "Survey: a card": Interaction("survey", answer_card, _pause),
    "Survey: a like in the list": Interaction(
        "survey", lambda page, turn: page.locator(".beer-list [name=like]").first.click(), _pause
    ),
    "Survey: slider": Interaction("survey", slide),
    "Survey: engine": Interaction(
        "survey", lambda page, turn: page.get_by_test_id("stRadioOption").nth(1 - turn % 2).click()
    ),
    "Survey: filter": Interaction("survey", tap("Alcohol-free only"), once(tap("Filters"))),
    "Survey: an expander": Interaction("survey", tap("Filters", "Filters", _START_LABEL, _START_LABEL)),
    "Survey: search": Interaction("survey", enter("Or look up a beer that you know", _QUERIES)),
    "Survey: more like this": Interaction(
        "survey", lambda page, turn: page.locator("[name=similar]").first.click(), _pause
    ),
    "Survey: country": Interaction("survey", pick("Where I drink")),
    "Survey: a style": Interaction("survey", press("button", "Pilsner", "IPA", "Sour beer"), once(_START)),
    "Survey: a flavour": Interaction(
        "survey", add("But not"), in_turn(once(_START), after_first(press("button", "Back to all beers")))
    ),
    "Survey: tabs": Interaction("survey", press("tab", "Tap list", "Your answers", "For you")),
    "Survey: a pasted list": Interaction(
        "survey?view=Tap+list",
        enter(
            "Paste or type what is on",
            ["\n".join(_QUERIES[each:]) for each in range(3)],
            "Control+Enter",
        ),
    ),
    "Survey: a tap list upload": Interaction(
        "survey?view=Tap+list", upload("menus/untappd-menu-page.txt"), after_first(press("button", "Remove this list"))
    ),
    "Survey: a history upload": Interaction("survey?view=Your+answers", _HISTORY, _REMOVE_HISTORY),
    "Survey: adding its ratings": Interaction(
        "survey?view=Your+answers",
        _ADD_RATINGS,
        in_turn(once(_HISTORY), after_first(press("button", "Remove this import"))),
    ),
    "Survey: removing an import": Interaction(
        "survey?view=Your+answers", press("button", "Remove this import"), in_turn(once(_HISTORY), _ADD_RATINGS)
    ),
    "Survey: finding an answer": Interaction(
        "survey?view=Your+answers", enter("Find an answer", _QUERIES), once(in_turn(_HISTORY, _ADD_RATINGS))
    ),
    "Survey: undo": Interaction("survey", press("button", "Undo"), answer_card),
    "Survey: a friend": Interaction(
        "survey?view=Tap+list",
        upload(_PROFILE, "Their export"),
        in_turn(once(tap("With friends")), after_first(press("button", "Remove"))),
    ),
    "Survey: the method": Interaction("survey", tap("How this works, and how well")),
    "Next: slider": Interaction("next", slide),
    "Next: slider, with the timeline": Interaction("next?timeline=True", slide),
    "Next: reviewer": Interaction("next", press("button", "Next reviewer")),
    "Next: search": Interaction("next", enter("Find a reviewer", [str(number) for number in range(10, 50)])),
    "Next: log": Interaction("next", press("radio", "1998–2012 sample", "Early 2008")),
    "Next: tabs": Interaction("next", press("tab", "You", "Leaderboard", "Reviewers")),
    "Next: a tapped beer": Interaction("next?view=You", press("button", "Sour", "IPA", "Stout")),
    "Next: leaderboard": Interaction("next?view=Leaderboard", press("radio", "MRR", "Accuracy")),
    "Next: a history upload": Interaction("next?view=You", upload("drinkers/b.csv"), _REMOVE_HISTORY),
    "Explore: log": Interaction("explore", press("radio", "1998–2012 sample", "Early 2008")),
    "Explore: tabs": Interaction("explore", press("tab", *_EXPLORE_TABS)),
    "Explore: filter": Interaction(
        "explore?tab=Repeats",
        enter("Reviewers with at least", [str(each) for each in range(11, 50)]),
        once(press("button", "Filters")),
    ),
    "Explore: attribute": Interaction("explore?tab=Repeats", press("button", "Type")),
    **{
        f"Explore: {tab} slider": Interaction(f"explore?tab={tab}", slide)
        for tab in ("Repeats", "Information", "Careers")
    },
    "Explore: a style": Interaction("explore?tab=What+follows", pick("After a")),
    "Explore: ratings by": Interaction("explore?tab=Ratings", press("radio", "Style", "Brewery", "Strength")),
    "Explore: a trend": Interaction("explore?tab=Trends", add("Styles")),
    "Explore: the map": Interaction("explore?tab=Map", pick("Find a style")),
    "Explore: a comparison": Interaction("explore?tab=Compare", pick("Measure")),
    "Explore: an upload": Interaction("explore?log=Your+file", upload("drinkers/b.csv"), _REMOVE_HISTORY),
    "Recipe: typed ABV": Interaction("recipe", enter("ABV (%)", [f"{4 + each / 5}" for each in range(40)])),
    "Recipe: a typed ingredient": Interaction("recipe", add("Ingredients")),
    "Recipe: units": Interaction("recipe", press("radio", "US", "Metric"), once(press("button", "Units"))),
    "Recipe: guide": Interaction("recipe", press("radio", "BJCP 2008", "Categories", "BJCP 2021")),
    "Recipe: tabs": Interaction("recipe", press("tab", "Typical", "Get closer", "Edit recipe", "Fit")),
    "Recipe: advice": Interaction("recipe?view=Get+closer", pick("Compare with any style")),
    "Recipe: a figure": Interaction("recipe?view=Edit+recipe", enter("OG", [f"1.0{each}" for each in range(40, 80)])),
    "Recipe: a cell": Interaction("recipe?view=Edit+recipe", edit_cell),
    "Recipe: making the changes": Interaction(
        "recipe?view=Get+closer&style=Irish+Stout",
        press("button", "Make these changes"),
        after_first(press("button", "Undo the last change")),
    ),
    "Recipe: a new one": Interaction(
        "recipe", press("button", "Design it"), in_turn(containing("Start a new recipe"), pick("Style"))
    ),
    "Recipe: one of a library": Interaction(
        "recipe", pick("Look closer", 3), once(upload("recipe-files/beersmith-several.xml"))
    ),
    "Recipe: the method": Interaction("recipe", tap("How it works, and how often it is right")),
    "Data: an expander": Interaction("data", tap("What can be retrained here")),
    "Recipe: an upload": Interaction(
        "recipe",
        upload("recipe-files/beersmith-kolsch.xml"),
        after_first(containing("Remove “")),
    ),
}
