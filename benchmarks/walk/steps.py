"""What a visitor might do next. The controls are found on the page, so a new one joins the walk by itself.

It is swarm testing (Groce and others, 2012): each episode leaves out about half of the kinds of step. A fault that
takes three steps in a row is rarely met by a walk that may always do anything.
"""

import re
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import Final, NamedTuple

from playwright.sync_api import FilePayload, Locator

from core.recipes.editing import example
from core.recipes.formats.export import to_beerxml
from core.recommender.profile.answers import LIKE, Answer, Beer, Profile
from core.recommender.profile.serialization import to_file

from ..browser import slow_line
from .visit import Visit

ADDRESSES: Final = {
    "survey": ("survey", "survey?view=Tap+list", "survey?view=Your+answers"),
    "recipe": ("recipe?view=Edit+recipe", "recipe?view=Get+closer&style=Saison"),
    "explore": ("explore?min=100", "explore?tab=Compare&min=10&vs_min=100", "explore?tab=Repeats&attribute=Type"),
    "next": ("next", "next?view=You", "next?view=Leaderboard"),
    "data": ("data",),
    "home": ("",),
}
_TEXTS: Final = ("5", "12", "4,5", "5..5", "", "Wheat malt", "Orval", "Porter", "**Mine** <b>", "20", "0.4")
_MENU: Final = "Orval 6.2% 6.50\nNight Shift - Porter 5.4% 5.00\nHouse Red Wine 7.00"
_STYLES: Final = ("Gose", "American IPA", "Tripel", "Porter")
_HISTORY: Final = "date,beer,brewery,style,rating\n" + "".join(
    f"2024-03-{day + 13},Trial {day},Shed,{_STYLES[day % 4]},{1 + day % 5}\n" for day in range(16)
)
_FILES: Final = {
    "two.xml": b"".join(to_beerxml(example.RECIPE._replace(name=name)) for name in ("First", "Second")),
    "history.csv": _HISTORY.encode(),
    "answers.json": to_file(Profile((Answer(Beer("Shed Gose", "Shed", "Gose"), LIKE, at=1e9),))),
    "taps.csv": b"name,style,abv,price\nNight Shift,Porter,5.4,5\nOrval,,6.2,7",
    "junk.txt": b"Buy hops",
}
_BROUGHT: Final = {"recipe?view=Edit+recipe": "two.xml"}
_CONTROLS: Final = {
    "tab": "[role=tab]",
    "panel": "summary, [data-testid=stPopoverButton]",
    "button": "[data-testid=stButton] button, [data-testid=stFormSubmitButton] button, .beer-list button",
    "choice": "[data-testid=stButtonGroup] button, [data-testid=stRadioOption], [data-testid=stCheckbox] label",
    "list": "[role=combobox]",
    "field": "[data-testid=stTextInput] input, [data-testid=stNumberInput] input, textarea",
    "slider": "[data-testid=stSlider] input, [role=slider]",
    "upload": "[data-testid=stFileUploader]",
}
_UPSET: Final = "upset"
_LABELS: Final = """all => all.map(each => each.disabled || !each.checkVisibility()
    || each.matches('[aria-selected=true], [role=radio][aria-checked=true], :has([type=radio]:checked)')
    ? null : (each.ariaLabel || each.innerText || '').split('\\n').join(' '))"""
_STARTS_A_JOB: Final = re.compile(r"Download|Retrain|^Add$|\bMB\b|^Get many|retrained|File or folder")
_TAKES_AWAY: Final = re.compile(r"Remove|Erase|Delete|Undo|Clear|Dismiss|Start again|Back to all|Put back|New menu")
_OPEN_POPOVER: Final = "[data-testid=stPopoverBody]"
_PATIENCE: Final = 5000
_LAG: Final = 1500


class Effect(Enum):
    """The most that a step may change."""

    NOTHING = auto()
    TAB = auto()
    ADDRESS = auto()
    ONE_CHOICE = auto()
    ANYTHING = auto()


class Step(NamedTuple):
    description: str
    act: Callable[[], object]
    effect: Effect


def arrive(visit: Visit, address: str) -> Step:
    brought = _BROUGHT.get(address)

    def act() -> None:
        visit.take(lambda: visit.page.goto(f"{visit.url}/{address}"))
        if brought:
            _upload(visit.page.locator(_CONTROLS["upload"]), brought)

    return Step(f"open /{address}, with {brought or 'nothing'}", act, Effect.ONE_CHOICE if brought else Effect.ADDRESS)


class Episode:
    """A few steps on one page. `tried` counts the uses of each control in the whole walk."""

    def __init__(self, visit: Visit, random: Random, tried: Counter[tuple[str, str]]) -> None:
        self._visit, self._random, self._tried = visit, random, tried
        self._kinds = [kind for kind in (*_CONTROLS, _UPSET) if random.random() < 0.5]
        self._is_hasty = random.random() < 0.35

    def next_step(self) -> Step:
        is_upset = _UPSET in self._kinds and self._random.random() < 0.3
        if is_upset or not (step := self._use_a_control()):
            return _upset(self._visit, self._random)
        return self._in_haste(step) if self._is_hasty else step

    def _in_haste(self, first: Step) -> Step:
        """On a slow line, the second control is used when the server has acted on the first, and the page has not."""
        page, second, pause = self._visit.page, self._use_a_control() or first, self._random.choice((0, 200, 1000))

        def act() -> None:
            with slow_line(page, _LAG):
                first.act()
                page.wait_for_timeout(pause)
                second.act()

        return Step(f"{first.description}, and {pause} ms later {second.description}", act, Effect.ANYTHING)

    def _use_a_control(self) -> Step | None:
        """By its label, so that fifty cells of one sort do not crowd out the rest."""
        page, random = self._visit.page, self._random
        is_open = page.locator(_OPEN_POPOVER).is_visible()
        area = page.locator(_OPEN_POPOVER if is_open else "[data-testid=stMain]")
        labels = {kind: area.locator(selector).evaluate_all(_LABELS) for kind, selector in _CONTROLS.items()}
        usable = {kind: offered for kind, found in labels.items() if (offered := _safe_to_use(found))}
        if is_open and (not usable or random.random() < 0.3):
            return Step("close the popover", lambda: page.keyboard.press("Escape"), Effect.NOTHING)
        if not usable:
            return None
        tab = "".join(page.get_by_role("tab", selected=True).all_inner_texts())
        # What has been tried least on this tab is likeliest, and then what comes first on the page.
        weights = {
            (kind, label): 1 / (1 + self._tried[tab, label]) ** 3 / place
            for kind in [kind for kind in usable if kind in self._kinds] or usable
            for place, label in enumerate(usable[kind], 1)
        }
        ((kind, label),) = random.choices([*weights], [*weights.values()])
        self._tried[tab, label] += 1
        place = random.choice([place for place, each in enumerate(labels[kind]) if each == label])
        # Held by identity: by the time of a hasty second step, its place may be that of a button that starts a job.
        control, mark = area.locator(_CONTROLS[kind]).nth(place), self._tried.total()
        control.evaluate("(each, mark) => each.setAttribute(`data-step-${mark}`, '')", mark)
        return _use(page.locator(f"[data-step-{mark}]"), kind, label[:60], random)


def _safe_to_use(labels: list[str | None]) -> list[str]:
    return [each for each in dict.fromkeys(labels) if each is not None and not _STARTS_A_JOB.search(each)]


def _upset(visit: Visit, random: Random) -> Step:
    page, link = visit.page, random.choice(("Survey", "Next", "Explore", "Recipe", "Data"))

    def leave_and_come_back() -> None:
        visit.take(lambda: page.get_by_role("link", name=link, exact=True).first.click(timeout=_PATIENCE))
        page.go_back()

    weighted = {
        Step("reload", page.reload, Effect.NOTHING): 3,
        Step("go Back", page.go_back, Effect.ADDRESS): 2,
        Step(f"visit {link}, and go Back", leave_and_come_back, Effect.ADDRESS): 2,
        Step("drop the connection", visit.drop_connection, Effect.NOTHING): 1,
        Step("restart the server", visit.restart_server, Effect.NOTHING): 1,
    }
    return random.choices(list(weighted), list(weighted.values()))[0]


def _use(control: Locator, kind: str, label: str, random: Random) -> Step:
    if kind == "field":
        text = _MENU if control.evaluate("field => field.tagName") == "TEXTAREA" else random.choice(_TEXTS)
        return Step(f"type {text!r} in “{label}”", lambda: _type(control, text), Effect.ONE_CHOICE)
    if kind == "list":
        share = random.random()
        return Step(f"pick from “{label}”", lambda: _pick(control, share), Effect.ONE_CHOICE)
    if kind == "slider":
        key = random.choice(("ArrowLeft", "ArrowRight"))
        return Step(f"slide “{label}”", lambda: control.press(key, timeout=_PATIENCE), Effect.ONE_CHOICE)
    if kind == "upload":
        fitting = [name for name in _FILES if name.endswith(".xml") == ("BeerXML" in control.inner_text())]
        name = random.choice([*fitting, "junk.txt"])
        return Step(f"upload {name}", lambda: _upload(control, name), Effect.ONE_CHOICE)
    usual = Effect.ANYTHING if _TAKES_AWAY.search(label) else Effect.ONE_CHOICE
    effect = Effect.TAB if kind in ("tab", "panel") else usual
    return Step(f"press the {kind} “{label}”", lambda: control.click(timeout=_PATIENCE), effect)


def _upload(box: Locator, name: str) -> None:
    with box.page.expect_response(re.compile("upload_file"), timeout=_PATIENCE):
        file = FilePayload(name=name, mimeType="text/plain", buffer=_FILES[name])
        box.locator("input").set_input_files(file, timeout=_PATIENCE)


def _type(field: Locator, text: str) -> None:
    field.fill(text, timeout=_PATIENCE)
    field.blur(timeout=_PATIENCE)


def _pick(box: Locator, share: float) -> None:
    box.scroll_into_view_if_needed(timeout=_PATIENCE)
    box.page.wait_for_timeout(100)
    box.click(timeout=_PATIENCE)
    options = box.page.get_by_role("option").filter(has_not_text="Select all")
    options.first.wait_for(timeout=_PATIENCE)
    options.nth(int(share * min(options.count(), 6))).click(timeout=_PATIENCE)
    if options.count():
        box.blur(timeout=_PATIENCE)
