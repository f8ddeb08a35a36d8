import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.recommender.profile.answers import DISLIKE, LIKE, Answer, Beer, Profile
from core.recommender.profile.imports import ProfileImport, without_import
from core.recommender.profile.serialization import from_entries, from_file, to_file

FIXTURES = Path(__file__).parent / "fixtures"
VERSION_1 = (FIXTURES / "profile-v1.json").read_bytes()
BROWSER_1 = json.loads((FIXTURES / "browser-v1.json").read_bytes())

beers = st.builds(
    Beer,
    st.text(min_size=1).filter(str.strip),
    st.text(),
    st.text(),
    st.none() | st.floats(0, 70),
    st.none() | st.floats(0, 200),
)
answers = st.builds(Answer, beers, st.none() | st.floats(-2, 2), st.booleans(), st.just(0.0))


def test_a_version_1_file_opens_whole():
    loaded = from_file(VERSION_1)
    assert loaded.notes == ()
    assert [answer.opinion for answer in loaded.profile] == [1, -1, None, 0.62]
    assert loaded.profile.answers[3] == Answer(
        Beer("Küchen {Sauer}", 'Shed "No. 4"', "Sour - Fruited", 5.5), 0.62, True
    )


def test_version_1_browser_entries_open_whole(items):
    profile = from_entries(BROWSER_1).profile
    assert [(answer.beer.name, answer.liked) for answer in profile] == [
        ("Guinness Draught", True),
        ("Kitchen Sour", False),
    ]
    assert items.rows_of(answer.beer for answer in items.linked_profile(profile)).tolist() == [
        items.catalogue.match("Guinness Draught")
    ]


@given(st.lists(answers, max_size=5))
def test_a_profile_survives_export_and_import(given_answers):
    profile = Profile().with_answers(given_answers)
    assert from_file(to_file(profile)).profile == profile


@given(st.integers(0, len(VERSION_1) - 1), st.sampled_from([b"", b'"', b"{", b"}", b"\\", b"x"]))
def test_one_damaged_byte_costs_at_most_one_answer(at, junk):
    whole = from_file(VERSION_1).profile.answers
    recovered = from_file(VERSION_1[:at] + junk + VERSION_1[at + 1 :]).profile.answers
    assert len(set(whole) - set(recovered)) <= 1


def test_a_cut_off_file_gives_what_is_whole_and_says_so():
    loaded = from_file(VERSION_1[: VERSION_1.index(b"Duvel")])
    assert [answer.beer.name for answer in loaded.profile] == ["Guinness Draught", "Bud Light"]
    assert "damaged" in loaded.notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Next Pint profile"),
        (b'[{"name": "x"}]', "not a Next Pint"),
        (VERSION_1.replace(b": 1,", b": 2,"), "newer"),
    ],
)
def test_other_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        from_file(data)


@given(
    st.recursive(st.none() | st.floats() | st.text() | st.integers(), st.lists),
    st.sampled_from(["name", "abv", "opinion", "at"]),
)
def test_no_value_in_an_answer_crashes_the_reader(value, field):
    with suppress(InputError):
        record = {"name": "x", "opinion": 1, field: value}
        assert len(from_file(json.dumps({"nextpint-profile": 1, "answers": [record]}).encode()).profile) <= 1


def test_an_answer_keeps_its_meaning_when_the_catalogue_loses_the_beer(items):
    gone = Beer("Old Flame", "Closed Brewery", "Oatmeal Stout", 6.0, key="closed brewery|old flame")
    assert items.linked([gone]) == [gone]
    assert (
        items.features_of([gone]).figures.tolist()
        == items.features_of([Beer("Old Flame", "Closed Brewery", "Oatmeal Stout", 6)]).figures.tolist()
    )


def test_importing_an_old_backup_keeps_newer_answers():
    backup = from_file(VERSION_1).profile
    changed_my_mind = Answer(backup.answers[0].beer, DISLIKE, at=backup.answers[0].at + 60)
    assert Profile((changed_my_mind,)).merged_with(backup).answers == (*backup.answers[1:], changed_my_mind)


@pytest.mark.parametrize("first_removed", [0, 1])
def test_removing_imports_in_any_order_restores_what_was_there(items, first_removed):
    def rated(opinion, at, *names):
        return [Answer(Beer(name), opinion, True, at) for name in names]

    own = Profile(tuple(rated(0.5, 1, "Zq A", "Zq B")))
    one = own.with_ratings(rated(-1, 2, "Zq A", "Zq C"))
    two = one.with_ratings(rated(2, 3, "Zq A", "Zq C", "Zq D"))
    imports = ProfileImport.between("one", own, one), ProfileImport.between("two", one, two)
    by_hand = Answer(Beer("Zq D"), DISLIKE, at=4)
    profile, imports = without_import(two.with_answers([by_hand]), imports, first_removed, items)
    assert profile.answer_to(Beer("Zq A")).opinion == (2, -1)[first_removed]
    profile, imports = without_import(profile, imports, 0, items)
    assert ({*profile}, imports) == ({*own, by_hand}, ())


def test_an_import_is_taken_back_though_the_catalogue_has_since_come_to_know_its_beer(items):
    imported = Profile((Answer(Beer("Orval"), LIKE, rated=True), Answer(Beer("Shed Nights"), LIKE, rated=True)))
    now = items.linked_profile(imported)
    assert [bool(answer.beer.key) for answer in now] == [True, False]
    assert without_import(now, [ProfileImport.between("old.csv", Profile(), imported)], 0, items) == (Profile(), ())
