import json

import pytest

from core.next_style import models

HISTORY = "Date,Style,Brewery\n" + "".join(
    f"2024-03-{day:02},{'Stout - Pastry' if day % 3 else 'Cider - Dry'},Oak\n" for day in range(1, 29)
)


@pytest.fixture
def run(nextpint, tmp_path):
    def on(text, *options):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return nextpint("next", tmp_path / "log.csv", *options)

    return on


def test_json_has_ten_styles_for_each_user_and_model(run):
    done = run(
        "user,time,style\nbob,2024-01-02,Tripel\nann,2024-01-01,Gose\nann,2024-01-03,Gose\nann,,Bock\n", "--json"
    )
    ann, bob = json.loads(done.stdout)
    assert (ann["user"], bob["user"]) == ("ann", "bob")
    assert list(bob["models"]) == [model.key for model in models.MODELS]
    assert bob["styles"] == bob["models"][models.DEFAULT.key]
    assert {(len(each), *each[0]) for each in bob["models"].values()} == {(10, "name", "probability")}
    assert ann["models"]["recent_frequencies"][0]["name"] == "Gose"
    assert "1 row skipped for having no date" in done.stderr


def test_one_user_picked_in_any_case_gets_the_files_own_names_as_among_everyone(run):
    text = "user,time,style\nann,2024-01-01,IPA - American\nBob,2024-01-02,Stout - Oatmeal\n"
    _, among_everyone = sorted(json.loads(run(text, "--json").stdout), key=lambda entry: entry["user"].lower())
    (alone,) = json.loads(run(text, "--json", "--user", "bob").stdout)
    names = [style["name"] for style in alone["styles"]]
    assert names == [style["name"] for style in among_everyone["styles"]] == list(alone["reasons"])
    assert "IPA - American" in names


def test_newest_first_with_semicolons_gives_the_same_json(run):
    heading, *rows = HISTORY.replace(",", ";").splitlines()
    (clean,) = json.loads(run(HISTORY, "--json", "--replay").stdout)
    assert json.loads(run("\n".join([heading, *rows[::-1]]), "--json", "--replay").stdout) == [clean]
    assert clean["styles"][0]["name"] in {"Stout - Pastry", "Cider - Dry"}
    assert clean["replay"]["cases"] == 18


def test_the_table_has_reasons_and_beers_and_no_control_characters(run):
    done = run(HISTORY.replace("Cider - Dry", "Cider \x1b[31m"))
    (row,) = (line for line in done.stdout.splitlines() if line.strip().startswith("Stout - Pastry"))
    assert "the last" in row
    assert "(" in row
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Date,Beer\n2024-01-01,Oak Ale\n", [], "style"),
        (HISTORY, ["--user", "zed"], "no user called zed"),
        ("user,time,style\nann,2024-01-01,Gose\nbob,2024-01-01,Gose\n", ["--replay"], "--user"),
    ],
    ids=["no style", "no such user", "replay of several"],
)
def test_bad_input_gets_its_cause(run, text, options, cause):
    done = run(text, *options)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
