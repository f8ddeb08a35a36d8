"""Goes through a recipe's rows in order, and settles what each one is."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import Final

from ... import lexicon
from ...recipe import Extra, Fermentable, Hop, Yeast
from . import directions, measures, mentions, names, specifications
from .headings import RowLabel, heading, label_of
from .ingredients import Ingredient, ListItem, Setting, is_for_the_starter, listings
from .layout import TextRow
from .measures import Dimension
from .vocabulary import CONDITIONAL, LISTS, SENTENCE, Topic, phrase

HEADING, NAME, DIRECTIONS = "Heading", "Name", "Directions"

_TITLE: Final = re.compile(r"(?:recipe(?: name)?|title|name|beer|rezept|recept|naam)\s*[:|]\s*(\S.*)", re.IGNORECASE)
_ABOUT_THE_RECIPE: Final = re.compile(
    r"(?:(?:bjcp |beer )?style(?: name)?|category|(?:bier)?sti[jl]l?|author|brewer|equipment|profile name)\s*[:|]",
    re.IGNORECASE,
)
"""A declared style takes no part in the answer, and its code, such as 11B, is no amount."""
_SUBSTITUTE: Final = phrase(r"^or|^oder|options?|alternati\w+|substitute|variant")
_NO_TITLE: Final = phrase(r"printout|home brew recipe|https?|hi|hello|hey|hallo|moin|hoi|posted|quote")
_UNIT_OF_HEADING: Final = re.compile(r"(?:\(|\bin )(kg|g|lbs?|oz)\b", re.IGNORECASE)
_MASH_CLAUSE: Final = re.compile(r"(?i)(?:^|[.,;] )(mash(?:ed)?(?: temp\w*)?(?: at| ?[@:])? ?\d\d(?![^()]*\)).*)")
_OF_AN_INGREDIENT: Final = frozenset({"ibu", "srm", "attenuation", "boil_minutes"})
"""Figures that may be a hop's, a malt's or a yeast's own."""
_STEPS: Final = frozenset({Topic.MASH, Topic.BOIL, Topic.FERMENTATION})
_PROCESS: Final = _STEPS | {Topic.DIRECTIONS}
_TOPIC_OF_KIND: Final = {Fermentable: Topic.MALTS, Hop: Topic.HOPS, Yeast: Topic.YEAST, Extra: Topic.EXTRAS}
_LONGEST_TITLE, _LAST_ROW_OF_A_TITLE, _MOST_WORDS_IN_A_NAME = 80, 3, 7


class TextReader:
    def __init__(self, rows: list[TextRow]) -> None:
        self.name = ""
        self.listings: list[tuple[TextRow, ListItem]] = []
        self.specifications: dict[str, tuple[TextRow, float]] = {}
        self.directions = directions.Directions()
        self.steps: list[tuple[TextRow, range]] = []
        self.roles: dict[TextRow, str] = {}
        """Of the rows that are a heading, the name or directions."""
        self.passed_over: list[tuple[TextRow, str, str]] = []
        """What has an amount but is not in the recipe: its row, the reason and its text."""
        self.another_recipe: int | None = None
        """The position of the line at which one starts, and reading stopped."""
        self._setting, self._is_in_directions, self._has_had_a_list = Setting(), False, False
        self._prose: list[tuple[TextRow, bool]] = []
        self._in_passing: dict[str, tuple[TextRow, float]] = {}
        self._last_used: TextRow | None = None

        for before, row in zip([None, *rows], rows, strict=False):
            if self._starts_another_recipe(row.text):
                self.another_recipe = row.lines[0]
                break
            self._read(row, follows_the_list=before is not None and before is self._last_used)
        listed = [each.ingredient for _, each in self.listings]
        for row, is_direction in self._prose:
            self._read_prose(row, is_direction, listed)
        for row, _ in self.steps[:]:
            self.steps.append((row, self.directions.ferment_as_pitched(row.text)))
        self.specifications = self._in_passing | self.specifications

    def _starts_another_recipe(self, text: str) -> bool:
        is_list = len(text.split()) == 1 and heading(text) is Topic.INGREDIENTS
        is_again = (is_list and self._has_had_a_list) or bool(self.name and re.match("(?i)recipe:|title:", text))
        self._has_had_a_list |= is_list
        return is_again and self._has(Topic.MALTS) and self._has(Topic.HOPS)

    def _has(self, topic: Topic) -> bool:
        return any(_TOPIC_OF_KIND[type(each.ingredient)] is topic for _, each in self.listings)

    def _is_spare(self, yeast: Yeast, text: str) -> bool:
        """Whether it repeats a yeast that is listed, or is offered in its place."""
        if self._has(Topic.YEAST) and _SUBSTITUTE.search(f"{text} {self._setting.timing}"):
            return True
        strains = (
            lexicon.yeast(each.ingredient.name) for _, each in self.listings if isinstance(each.ingredient, Yeast)
        )
        return (strain := lexicon.yeast(yeast.name)) is not None and strain in strains

    def _read(self, row: TextRow, follows_the_list: bool) -> None:
        if row.is_table_heading:
            topic = next(filter(None, map(heading, re.findall(r"\w+", row.text))), None)
            self._open(row, topic if topic in {Topic.MALTS, Topic.HOPS} else self._setting.topic, "")
            return
        if re.match(r"\((?:kg|g|lbs?|oz)\)", row.text):
            self._open(row, self._setting.topic, "")
            return
        before = self._setting
        text, is_under_its_own_heading = self._after_heading(row)
        self._read_text(row, text, is_expected=follows_the_list or is_under_its_own_heading)
        if text and is_under_its_own_heading and self._setting.topic in {Topic.YEAST, Topic.VARIANT}:
            self._setting = before  # Such a label, as in "Yeast: US-05", speaks for its own row alone.

    def _read_text(self, row: TextRow, text: str, is_expected: bool) -> None:
        topic = self._setting.topic
        if topic is Topic.VARIANT:
            if text:
                self.roles.pop(row, None)
            if measures.of(text, Dimension.WEIGHT):
                self.passed_over.append((row, "Left out as a summary or another version of the recipe", text))
        elif (title := _TITLE.fullmatch(text)) and not self.name and not self.listings:
            self.name, self.roles[row] = title[1], NAME
        elif _ABOUT_THE_RECIPE.match(text):
            return
        elif not self.steps and not self.roles and not self.listings and re.match(r"(?i)my [^.!?:]{1,50}$", text):
            self.name, self.roles[row] = text, NAME
        elif self._is_in_directions or SENTENCE.match(re.sub(r"\([^()]*\)", "", text)):
            if not (topic is Topic.YEAST and self._list(row, text, is_expected=not self._has(Topic.YEAST))):
                self._direct(row)
        elif text and not self._list(row, text, is_expected):
            self._read_other(row)

    def _after_heading(self, row: TextRow) -> tuple[str, bool]:
        """Opens the topic that the row names, if any. Returns the rest of the row, and whether it did."""
        text, label = row.text, label_of(row.text)
        if label is None or not self._may_open(label):
            return text, False
        topic, has_names = label.topic, bool(names.pieces(label.rest))
        if topic is Topic.MALTS and (grams := measures.first(label.text if has_names else text, Dimension.WEIGHT)):
            self.specifications.setdefault("grist_kg", (row, grams / 1000))
        if topic and topic not in {Topic.MASH, Topic.BOIL, Topic.FERMENTATION, Topic.WATER}:
            self._open(row, topic, label.text if label.is_timing or topic is Topic.YEAST else "")
            return label.rest if has_names or topic is Topic.FIGURES else "", True
        if has_names or (topic and measures.measures(text)):
            # "Dry hop: 50 g Citra" and "Mash: 67 °C" speak for their own row alone.
            return text, False
        self._open(row, topic or (Topic.HOPS if self._setting.topic in LISTS else self._setting.topic), text)
        return text if measures.measures(text) else "", True

    def _may_open(self, label: RowLabel) -> bool:
        """A variant follows the recipe itself, and lasts until a heading that the recipe still lacks."""
        if label.topic is Topic.VARIANT:
            return self._has(Topic.MALTS) and not (label.rest and self._is_in_directions)
        if self._setting.topic is Topic.VARIANT:
            return label.topic is not None and label.topic not in _STEPS and not self._has(label.topic)
        return True

    def _open(self, row: TextRow, topic: Topic, timing: str) -> None:
        unit = None if row.is_table_heading else _UNIT_OF_HEADING.search(row.text)
        self._setting = Setting(topic, timing, unit[1] if unit else "")
        if topic is Topic.DIRECTIONS:
            self.directions.close_schedules()
        self._is_in_directions = topic is Topic.DIRECTIONS or (self._is_in_directions and topic in _PROCESS)
        self.roles[row], self._last_used = HEADING, row

    def _list(self, row: TextRow, text: str, is_expected: bool) -> bool:
        """Takes the row for ingredients, if it is some."""
        found: list[ListItem] = []
        for each in listings(text, self._setting):
            if self._is_ingredient(each, is_expected, follows_one=bool(self.listings or found)):
                found.append(each)
        for each in found:
            if is_for_the_starter(each):
                self.passed_over.append((row, "Left out as part of the yeast starter", each.text))
            elif not (isinstance(each.ingredient, Yeast) and self._is_spare(each.ingredient, text)):
                self.listings.append((row, each))
        if found:
            self._read_beside(row, text, found)
            self._last_used = row
            self.roles.pop(row, None)
        return bool(found)

    def _read_beside(self, row: TextRow, text: str, found: list[ListItem]) -> None:
        """What else a row of ingredients says, as in "OG 1.050, 9 lb pale malt" or "Mash at 66 °C, 4 g gypsum"."""
        if any(isinstance(each.ingredient, Yeast) for each in found):
            self.steps.append((row, self.directions.read(text, Topic.YEAST)))
        elif mash := _MASH_CLAUSE.search(text):
            self.steps.append((row, self.directions.read(mash[1], self._setting.topic)))
        for clause in takewhile(lambda each: not names.recognised(each), re.split(r"[.,;] ", text)[:-1]):
            unlabelled = specifications.in_passing(clause) if "batch" in clause.lower() else {}
            figures = unlabelled | specifications.stated(clause)
            _keep_first(self._in_passing, row, {name: figures[name] for name in figures.keys() - _OF_AN_INGREDIENT})

    def _is_ingredient(self, listing: ListItem, is_expected: bool, follows_one: bool) -> bool:
        """Without an amount, a name counts only within a list: "Citra Pale Ale" is a title, and "piny" a verdict."""
        ingredient, amounts, text, is_known = listing
        topic = self._setting.topic
        dimension = amounts[0].dimension if amounts else None
        if is_known and dimension in {Dimension.WEIGHT, Dimension.DOSE, Dimension.ALPHA_UNITS}:
            return True
        is_in_list = topic in LISTS or (topic is not Topic.FIGURES and follows_one)
        if dimension is Dimension.WEIGHT:
            return topic not in {Topic.FERMENTATION, Topic.FIGURES} and not specifications.stated(text)
        if isinstance(ingredient, Hop) and is_known and measures.of(text, Dimension.TIME):
            return True
        if specifications.stated(text).keys() - _OF_AN_INGREDIENT:
            return False
        if dimension in {Dimension.PERCENT, Dimension.COUNT, Dimension.VOLUME}:
            if is_known:
                return is_in_list or topic is Topic.WATER or dimension is not Dimension.VOLUME
            is_addition = [each.dimension for each in measures.measures(text)] == [Dimension.TIME]  # "12 oysters, 15'"
            return is_expected and (topic in LISTS or (is_in_list and is_addition and topic not in _PROCESS))
        if (":" in text and not measures.measures(text)) or any(specifications.ions(text)):
            return False
        if isinstance(ingredient, Yeast):
            is_plain = bool(re.search(r"(?i)\d\d|yeast|hefe|gist", text)) and not measures.of(
                text, Dimension.TEMPERATURE
            )
            return (is_known and is_in_list and (is_plain or is_expected)) or (is_expected and not self._has(topic))
        is_short = len(ingredient.name.split()) <= _MOST_WORDS_IN_A_NAME
        is_step = topic in _PROCESS and bool(measures.of(text, Dimension.TEMPERATURE))
        is_named = is_known or (topic in LISTS - {Topic.INGREDIENTS} and not re.search(r"\d", text))
        return is_named and is_short and is_expected and (is_in_list or topic is Topic.WATER) and not is_step

    def _read_other(self, row: TextRow) -> None:
        """Figures, a step of the process, or the title."""
        found = specifications.stated(row.text) | dict(specifications.ions(row.text))
        if self._setting.topic in {Topic.START, Topic.FIGURES, *LISTS}:
            _keep_first(self._in_passing, row, specifications.in_passing(row.text))
        if re.match(r"(?i)total (?:grain|malt|grist)|gesamt|totaal|totale", row.text):
            self._specify(row, {"grist_kg": (measures.first(row.text, Dimension.WEIGHT) or 0) / 1000 or None})
        self._specify(row, found | {"carbonation": found.get("carbonation") or directions.carbonation(row.text)})
        steps = self.directions.read(row.text, self._setting.topic)
        self.steps.append((row, steps))
        if not found:
            self._prose.append((row, self._setting.topic in _PROCESS))
        is_first = not (self.name or self.listings) and len(self.steps) <= _LAST_ROW_OF_A_TITLE
        if is_first and not steps and self._setting.topic is Topic.START and not _NO_TITLE.search(row.text):
            title = re.split(r" [(|–—-] ?(?=\d)|, (?=\d)", row.text)[0]
            if (
                len(title) <= _LONGEST_TITLE
                and ":" not in title
                and not (specifications.stated(title) or specifications.is_label(title))
                and names.pieces(title)
            ):
                self.name, self.roles[row] = title, NAME

    def _direct(self, row: TextRow) -> None:
        steps = self.directions.read(row.text, self._setting.topic)
        self.steps.append((row, steps))
        is_direction = self._is_in_directions or self._setting.topic in _PROCESS
        if (is_direction or steps) and "://" not in row.text:
            self.roles[row] = DIRECTIONS
        self._prose.append((row, is_direction))

    def _specify(self, row: TextRow, found: Mapping[str, float | None]) -> None:
        _keep_first(self.specifications, row, found)

    def _read_prose(self, row: TextRow, is_direction: bool, listed: list[Ingredient]) -> None:
        """After the lists, which it may repeat, add to or offer changes to."""
        for sentence in directions.sentences(row.text):
            is_conditional = bool(CONDITIONAL.search(sentence))
            if not is_conditional:
                is_brief = len(sentence.split()) <= _MOST_WORDS_IN_A_NAME or not is_direction
                self._specify(row, specifications.stated(sentence, is_prose=not is_brief))
                self._specify(row, dict(specifications.ions(sentence)))
                if not is_direction:
                    _keep_first(self._in_passing, row, specifications.in_passing(sentence))
                _keep_first(self._in_passing, row, specifications.in_directions(sentence))
            self._specify(row, {"carbonation": directions.carbonation(sentence)})
            for mention in mentions.in_sentence(sentence, with_yeast=not self._has(Topic.YEAST)):
                is_routine = is_for_the_starter(mention) or (is_direction and mentions.is_routine(mention.ingredient))
                if is_routine or mentions.repeats(mention.ingredient, listed, is_direction):
                    continue
                if (
                    not mention.is_known
                    or is_conditional
                    or (is_direction and mentions.is_covered(mention.ingredient, listed))
                ):
                    amount = mention.text[mention.amounts[0].start : mention.amounts[0].end] if mention.amounts else ""
                    reason = "Mentioned, but not listed, so left out"
                    self.passed_over.append((row, reason, f"{amount} {mention.ingredient.name}"))
                else:
                    self.listings.append((row, mention))


def _keep_first(kept: dict[str, tuple[TextRow, float]], row: TextRow, found: Mapping[str, float | None]) -> None:
    for name, value in found.items():
        if value is not None:
            kept.setdefault(name, (row, value))
