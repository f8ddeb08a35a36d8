import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.errors import InputError
from core.recipes import lexicon
from core.recipes.editing.collection import EXAMPLE, RecipeCollection, RecipeEdits, with_picked_as_number
from core.recipes.editing.draft import Draft
from core.recipes.editing.form import tables
from core.recipes.editing.suggestions import suggestions
from core.recipes.formats.fields import MAX_INGREDIENTS
from core.recipes.recipe import Hop
from core.recipes.units import METRIC, Units
from tests.core.recipes.brews import PALE

MALTS, HOPS = tables(METRIC)[:2]
A, B, C = (PALE._replace(name=name) for name in "ABC")
THREE = RecipeCollection((A, B, C), ("a.xml", "b.xml", "c.xml"))


def reopened(value):
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))


def test_edits_after_a_typo_are_saved_and_the_typo_is_still_there_after_a_reload():
    draft = Draft(A)
    draft.edit(lambda form: form.with_cell(HOPS, 1, "grams", "5..5"))
    draft.edit(lambda form: form.with_cell(HOPS, 1, "minutes", "25").with_field("name", "Mine"))
    draft.edit(lambda form: form.without_row(HOPS, 0))
    saved = reopened(RecipeEdits(0).with_draft(0, draft))
    assert (saved.edited[0].name, saved.edited[0].hops[0]) == ("Mine", A.hops[1]._replace(minutes=25))
    again = Draft(saved.edited[0], saved.typos[0])
    assert (again.form(METRIC).rows["hops"][0].texts["grams"], again.problem) == ("5..5", draft.problem)
    again.edit(lambda form: form.with_cell(HOPS, 0, "grams", "5.5"))
    assert (again.recipe.hops[0].grams, saved.with_draft(0, again).typos) == (5.5, {})


def test_a_typed_figure_follows_later_edits_while_a_typo_waits():
    recipes = []
    for typo in ("5..5", None):
        draft = Draft(A)
        if typo:
            draft.edit(lambda form, typo=typo: form.with_cell(HOPS, 1, "grams", typo))
        draft.edit(lambda form: form.with_field("og", "1.060"))
        draft.edit(lambda form: form.with_cell(MALTS, 0, "kg", "9"))
        recipes += [draft.recipe, Draft(draft.recipe, draft.typos).recipe]
    assert len(set(recipes)) == 1


def test_a_saved_typo_is_not_read_in_other_units():
    draft = Draft(A)
    draft.edit(lambda form: form.with_cell(MALTS, 0, "kg", "99999999"))
    assert Draft(A, reopened(draft.typos)).form(Units(us=True)).rows["fermentables"][0].texts["kg"] == "99999999 kg"


def test_removing_a_row_twice_removes_no_other():
    draft = Draft(A)
    for _ in range(2):
        draft.edit(lambda form: form.without_row(HOPS, 0))
    assert draft.recipe.hops == A.hops[1:]


def test_a_row_past_the_limit_is_refused_and_changes_nothing():
    draft = Draft(full := A._replace(hops=(Hop("Saaz", 1, minutes=1),) * MAX_INGREDIENTS))
    with pytest.raises(InputError, match="ingredients of a kind"):
        draft.edit(lambda form: form.with_added(HOPS, "Citra"))
    assert (draft.recipe, draft.problem) == (full, "")


@given(some.sets(some.integers(0, 2)))
def test_a_removal_leaves_other_recipes_their_edits_and_can_be_undone_after_an_addition(numbers):
    edits = RecipeEdits(1, {number: each._replace(litres=7) for number, each in THREE.by_number.items()})
    held, left = reopened(THREE.without(numbers).with_new(PALE)), edits.without(numbers)
    assert left.on_offer(held) == {3: PALE} | {key: each for key, each in edits.edited.items() if key not in numbers}
    restored = held.with_restored(numbers, THREE)
    assert restored == THREE.with_new(PALE)
    assert left.with_restored(numbers, edits) == edits


def test_the_example_stays_on_offer_only_once_it_is_edited():
    assert RecipeEdits().within(THREE).picked == 0
    assert RecipeEdits(EXAMPLE, {EXAMPLE: PALE}).current(THREE) == PALE


def test_edits_whose_library_is_lost_become_recipes_and_cover_no_new_one():
    edits = RecipeEdits(2, {2: C})
    assert edits.on_offer(RecipeCollection().with_strays(edits.edited).with_new(A)) == {2: C, 3: A}


@pytest.mark.parametrize("label", ["2. B", '2. A "quoted\\" name', "2. 3. Märzen"])
def test_edits_stored_with_the_pickers_label_are_recovered(label):
    damaged = msgspec.json.encode({"picked": label, "edited": {1: C}}).decode()
    assert msgspec.json.decode(with_picked_as_number(damaged), type=RecipeEdits) == RecipeEdits(1, {1: C})


@pytest.mark.parametrize("field", ["", "fermentables", "hops", "yeasts", "extras"])
def test_a_name_typed_in_full_is_its_own_first_match(field):
    names = suggestions(field)
    assert set(lexicon.known_names()[field or "fermentables"]) <= set(names)
    for typed in map(str.lower, names):
        assert next(name.lower() for name in names if typed in name.lower()) == typed


@pytest.mark.parametrize("typed", ["wheat", "chocolate", "munich", "honey", "oats"])
def test_a_short_name_is_not_taken_for_another_ingredient(typed):
    assert lexicon.malt(next(name for name in suggestions() if typed in name.lower())) == lexicon.malt(typed)
