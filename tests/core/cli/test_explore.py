import json

import pandas as pd
import pytest

HISTORY = "date,style,brewery,rating\n" + "".join(
    f"2020-01-{day + 1:02},{style},{brewery},4\n"
    for day, (style, brewery) in enumerate([("Stout", "North"), ("Stout", "South"), ("=Mild()", "South")] * 8)
)


@pytest.fixture
def history(tmp_path):
    (tmp_path / "history.csv").write_text(HISTORY)
    return tmp_path / "history.csv"


def test_writes_each_table_with_the_agreed_columns(nextpint, history, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (out / "seasons.csv").write_text("from another log")
    run = nextpint("explore", history, "--out", out)
    assert run.returncode == 0, run.stderr

    repeats, bits = pd.read_csv(out / "repetition.csv"), pd.read_csv(out / "mutual_information.csv")
    assert list(repeats) == ["attribute", "k", "observed", "random"]
    assert list(bits) == ["attribute", "k", "bits", "shuffled_bits"]
    assert repeats.iloc[0].tolist() == ["style", 2, pytest.approx(8 / 23), pytest.approx(5 / 9, abs=1e-4)]
    assert bits.groupby("attribute")["k"].max().to_dict() == {"style": 10, "type": 10, "brewery": 10, "rating": 10}
    assert "'=Mild()" in (out / "transitions.csv").read_text()
    assert "All alike" in run.stdout
    assert "Seasons need twelve months" in run.stderr
    assert "last fifth of each history is held out" in run.stderr
    assert not (out / "seasons.csv").exists()


def test_options_narrow_the_json(nextpint, history):
    run = nextpint("explore", history, "--json", "--attribute", "brewery", "--max-k", 2, "--until", "2020-01-06")
    found = json.loads(run.stdout)
    assert found["summary"][0]["reviews"] == 6
    assert [(row["attribute"], row["k"], row["observed"]) for row in found["repetition"]] == [("brewery", 2, 0.4)]


def test_a_single_review_gives_reasons_and_headed_files(nextpint, tmp_path):
    (tmp_path / "one.csv").write_text("date,style\n2020-01-01,Stout\n")
    run = nextpint("explore", tmp_path / "one.csv", "--out", tmp_path, "--attribute", "location")
    assert "No review here has a location" in run.stderr
    assert "1 review " in run.stdout
    assert "breweries" not in run.stdout.lower()
    assert "needs two reviews in a row" in run.stderr
    assert (tmp_path / "repetition.csv").read_text().strip() == "attribute,k,observed,random"


def test_the_log_itself_is_never_overwritten(nextpint, history, tmp_path):
    log = history.rename(tmp_path / "trends.csv")
    assert "would overwrite" in nextpint("explore", log, "--out", tmp_path).stderr
    assert log.read_text() == HISTORY


def test_with_no_data_the_shipped_tables_are_given(nextpint):
    run = nextpint("explore", "log-2008", "--json", "--min-reviews", 100)
    assert "precomputed" in run.stderr
    assert json.loads(run.stdout)["summary"][0]["reviewers"] == 169


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.csv"], "nowhere.csv: No such file"),
        (["log-2008", "--since", "2008-02-01"], "need the data set"),
        (["log-2008", "--seed", "3"], "--seed needs"),
    ],
)
def test_bad_input_gets_its_cause(nextpint, arguments, cause):
    run = nextpint("explore", *arguments)
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
