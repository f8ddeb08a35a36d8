import json
from dataclasses import replace

import pandas as pd
import pytest

from core import training
from core.data import artifacts, inventory, store
from core.data.artifacts import ModelPart, Results
from core.errors import InputError, StorageError


def part(name="toy", fails=False):
    def fit(bundle, seed, progress):
        if fails:
            raise OSError(28, "No space left on device")
        bundle.save_arrays("model", {"seed": seed})

    def score(bundle, progress):
        seed = float(bundle.arrays("model")["seed"])
        return Results({"scores": pd.DataFrame({"seed": [seed]})}, {"seed": seed})

    return ModelPart(name, "ratings", lambda: [store.RATINGS] if store.has(store.RATINGS) else [], fit, score)


@pytest.fixture
def trained():
    store.save(store.RATINGS, pd.DataFrame({"rating": [4.0]}))
    training.train([part()], artifacts.retrained_folder(), seed=7)
    return artifacts.current("toy")


def test_the_manifest_records_format_seed_data_and_metrics(trained):
    manifest = trained.manifest()
    assert (manifest["format"], manifest["seed"], manifest["metrics"]) == (1, 7, {"seed": 7})
    assert manifest["data"] == {"ratings": store.describe(store.RATINGS).content_hash}
    assert training.evaluate([part()])["toy"].metrics == {"seed": 7}


def test_it_lists_apart_what_else_was_read(trained):
    reading_more = replace(part(), also_reads=lambda: {store.RATINGS: "same", "drinkers/a.csv": "1f"})
    training.train([reading_more], artifacts.retrained_folder())
    manifest = artifacts.current("toy").manifest()
    assert (list(manifest["data"]), manifest["also_read"]) == ([store.RATINGS], {"drinkers/a.csv": "1f"})


def test_retrained_models_come_before_shipped_ones_until_removed(trained, tmp_path, monkeypatch):
    monkeypatch.setattr(artifacts, "SHIPPED", tmp_path / "shipped")
    training.train([part()], artifacts.SHIPPED, seed=1)
    assert artifacts.current("toy").manifest()["seed"] == 7
    inventory.remove("models")
    assert artifacts.current("toy").shipped


def test_a_failure_in_a_later_part_replaces_nothing(trained):
    with pytest.raises(StorageError, match="No space left"):
        training.train([part(), part("other", fails=True)], artifacts.retrained_folder(), seed=8)
    assert artifacts.current("toy").manifest()["seed"] == 7


def test_a_kill_between_the_two_renames_leaves_the_old_models_in_use(trained):
    trained.folder.rename(artifacts.set_aside(trained.folder))
    assert artifacts.current("toy").table("scores")["seed"][0] == 7


@pytest.mark.parametrize("name", ["scores.csv", "manifest.json"])
def test_a_changed_file_is_reported_not_misread(trained, name):
    (trained.folder / name).write_text("seed\n9\n")
    with pytest.raises(StorageError, match=r"damaged.*nextpint data remove models"):
        trained.table("scores")


def test_models_from_a_newer_release_are_not_misread(trained):
    (trained.folder / "manifest.json").write_text(json.dumps(trained.manifest() | {"format": 99}))
    with pytest.raises(StorageError, match="newer"):
        trained.arrays("model")


def test_without_data_or_with_a_wrong_name_it_says_what_it_needs():
    with pytest.raises(StorageError, match="toy needs ratings"):
        training.train([part()], artifacts.retrained_folder())
    with pytest.raises(InputError, match="no subject called wine"):
        training.parts(["wine"])


def test_a_subject_that_is_named_twice_is_trained_once():
    assert training.parts(["explore", "explore"]) == training.parts(["explore"])


def test_the_menu_reader_is_retrained_only_when_named():
    assert training.parts(["menus"])[0] not in training.parts()
