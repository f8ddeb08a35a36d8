import pytest

from core.data import catalogue, store
from core.data.catalogue import tables

LANTERN = ("Quillback Brewery", "Lantern", "American IPA", 6.0)


def builds():
    """Whether `prepare` had to build."""
    steps = []
    catalogue.prepare(lambda message, done: steps.append(done))
    assert steps == sorted(steps)
    return len(steps) > 1


def test_without_data_nothing_is_written(home):
    assert not builds()
    assert catalogue.current() is catalogue.starter()
    assert not home.exists()


def test_it_is_built_once_and_again_when_the_data_changes(beeradvocate, brewerydb):
    beeradvocate(LANTERN)
    assert [builds(), builds()] == [True, False]
    before = catalogue.current()
    assert catalogue.current() is before
    brewerydb(("Marlpit", "Mud", "American IPA", 6.0))
    assert len(catalogue.current().beers) == len(before.beers) + 1
    assert ["BreweryDB" in each.description for each in (before, catalogue.current())] == [False, True]
    assert not builds()


def test_a_changed_reference_file_makes_it_stale(beeradvocate, tmp_path, monkeypatch):
    beeradvocate(LANTERN)
    (tmp_path / "reference").mkdir()
    monkeypatch.setattr(tables, "_REFERENCE", tmp_path / "reference")
    for text in ("before", "after"):
        (tmp_path / "reference" / "styles.csv").write_text(text)
        assert builds()


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data.replace(b"Lantern", b"Lantirn")]
)
def test_a_damaged_file_heals(beeradvocate, damage):
    beeradvocate(LANTERN)
    catalogue.prepare()
    tables.cache_path().write_bytes(damage(tables.cache_path().read_bytes()))
    assert [builds(), builds()] == [True, False]


def test_it_works_where_it_cannot_be_saved(beeradvocate, added):
    beeradvocate(("Quillback Brewery", "Unsaved", "American IPA", 6.0))
    tables.cache_path().parent.write_text("a file, where the folder should be")
    assert added().index.tolist() == ["Unsaved"]


def test_the_file_goes_when_its_data_does(brewerydb):
    brewerydb(LANTERN)
    catalogue.prepare()
    store.path(store.BREWERYDB).unlink()
    catalogue.prepare()
    assert not tables.cache_path().exists()


def test_a_saved_key_survives_a_source_that_names_the_beer_otherwise(beeradvocate, brewerydb, added):
    brewerydb(LANTERN)
    key = added()["key"].item()
    beeradvocate(("Quillback Brewery", "Quillback Lantern IPA", "American IPA", 6.0))
    assert catalogue.current().beers["beer"][catalogue.current().row_of(key)] == "Quillback Lantern IPA"
    assert catalogue.starter().row_of(key) is None
