"""Logs that could be misread without a word."""

import json

import pandas as pd
import pytest

from core.api.logs import explore, load_log
from core.data import logs, mojibake, store
from core.data.tables.column_use import Choices, MissingColumnsError, PossibleUsersError
from core.data.tables.grid import read_grid
from core.data.tables.log_files import open_log
from core.errors import InputError, NextPintWarning, StorageError
from core.explore import sources
from tests.conftest import ROOT
from tests.core.data.tables.test_saved_forms import read

FAULTS = ROOT / "tests" / "fixtures" / "log-faults"
STYLES = ["Gose", "Tripel", "Dubbel", "Kölsch", "Porter"]


def with_column(heading, values, beers=True):
    rows = [
        f"{values[row % len(values)]},2020-01-{row + 1:02},{STYLES[row % 5]}" + f",Beer {row % 10}" * beers
        for row in range(30)
    ]
    return "\n".join([f"{heading},date,style" + ",beer" * beers, *rows])


@pytest.mark.parametrize("heading", ["Score /10", "Rating out of 10", "My rating 1–10", "Stars/10"])
def test_a_rating_is_known_with_its_scale_in_the_heading_and_not_taken_for_people(heading):
    assert read(with_column(heading, [4, 7, 9]).encode()).rows["rating"].tolist() == [4, 7, 9] * 10


def test_wordy_headings_are_recognised_and_reported():
    table = open_log(str(FAULTS / "unknown-user-heading.csv"))
    assert table.rows["user"].nunique() == 5
    assert (
        table.columns.used.items()
        >= {"user": "Reviewer name", "brewery": "Brewed by", "rating": "Overall rating"}.items()
    )
    assert table.columns.unused == ()


@pytest.mark.parametrize(
    ("heading", "values", "beers"),
    [
        ("name", ["ann", "bob", "cat"], True),
        ("name", ["ann", "bob", "cat"], False),
        ("First name", ["ann", "bob", "cat"], True),
        ("customer_no", [11, 12, 13], True),
        ("Logged by", ["ann", "bob", "cat"], True),
        ("Kuka", ["ann", "bob", "cat"], True),
        ("Pub goer", ["Ann Lee", "Bob", "2pints4me"], True),
        ("Friend", ["ann", "bob", "cat"], True),
        ("Nr", [10, 20, 30], True),
        ("Ticket", [1, 2, 3], True),
        ("Card", ["M-017", "M-204", "M-311"], True),
    ],
)
def test_a_column_that_looks_like_people_is_asked_about(heading, values, beers):
    saved = with_column(heading, values, beers)
    with pytest.raises(PossibleUsersError, match=f"“{heading}” looks like people"):
        read(saved)
    assert read(saved, Choices({"user": heading})).as_log().rows["user"].nunique() == 3
    assert set(read(saved, Choices({"user": None})).as_log().rows["user"]) == {"you"}


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("venue_name", ["Crown", "Anchor", "Home"]),
        ("Kuinka", ["draft", "bottle", "can"]),
        ("Farbe", ["gold", "pale", "brown", "straw", "black"]),
        ("Pints", [1, 2, 3]),
        ("Anzahl", [1, 1, 2]),
        ("Menge", [330, 500, 440]),
        ("Pour", ["330 ml", "16oz", "0,5 l"]),
        ("Where bought", ["Crown", "Anchor", "Corner"]),
        ("Veckodag", ["Mon", "Tue", "Fri"]),
        ("Artikel", [701, 702, 703, 704, 705]),
        ("Logged by", ["ann"]),
    ],
)
def test_other_columns_are_only_listed_as_unused(heading, values):
    assert read(with_column(heading, values)).columns.unused == (heading,)


@pytest.mark.parametrize(
    ("name", "heading"), [("people-as-numbers.csv", "Badge"), ("people-under-any-heading.csv", "Beer lover")]
)
def test_people_are_known_by_their_values(name, heading):
    with pytest.raises(PossibleUsersError, match=heading):
        open_log(str(FAULTS / name))
    rows = open_log(str(FAULTS / name), Choices({"user": heading})).rows
    assert (len(rows), rows["user"].nunique()) == (24, 4)


@pytest.mark.parametrize(
    ("beer_id", "rating", "read_as", "noted"),
    [('"47,986"', "4", [47986, 4], False), ("47.986", "4", [47986, 4], False), ("47986", "inf", [47986, 0], True)],
)
def test_beeradvocates_own_columns_survive_a_spreadsheet(tmp_path, beer_id, rating, read_as, noted):
    headings = "review_profilename,review_time,beer_style,beer_beerid,review_overall"
    (file := tmp_path / "log.csv").write_text(f"{headings}\nann,1234817823,Gose,{beer_id},{rating}\n")
    log = open_log(str(file))
    assert (log.rows[["beer_id", "rating"]].fillna(0).iloc[0].tolist(), bool(log.notes)) == (read_as, noted)


def test_a_fault_in_json_lines_is_placed_on_its_line():
    with pytest.raises(InputError, match="line 3 "):
        read('{"beer": "A"}\n{"beer": "B"}\n{"beer": "C",}\n')


def test_a_weekday_beside_the_date_is_not_the_date():
    table = open_log(str(FAULTS / "weekday-beside-date.csv"))
    assert (len(table.rows), table.rows["user"].nunique(), table.columns.used["time"]) == (24, 4, "Tasted on")


@pytest.mark.parametrize(
    ("headings", "cells", "time"),
    [
        ("Tasted on,Time", "2022-01-13,19:30", "19:30"),
        ("Time,Drunk", "7:30 pm,13/01/2022", "19:30"),
        ("Date,Time", "2022-01-13 19:30:00,19:30", "19:30"),
        ("Date,Time of day", "13 Jan 2022,7pm", "19:00"),
        ("Datum,Uhrzeit", "13.01.2022,19.30 Uhr", "19:30"),
        ("Date,Time", "2022-01-13,evening", "00:00"),
        ("Day,Had,Time", "4,2022-01-13,12:05 AM", "00:05"),
        ("Year,Month,Day", "2022,1,13", "00:00"),
        ("Day,Month,Year,Time", "13.0,January,2022,19:30", "19:30"),
        ("Year,Month,Day", "2019,5,2022-01-13", "00:00"),
        ("Best before,Opened", "2023-05-01,2022-01-13", "00:00"),
    ],
)
def test_the_date_and_the_time_of_day_are_found_by_their_values(headings, cells, time):
    table = read(f"{headings},style,beer\n{cells},Gose,Salz\n")
    assert (table.rows["time"].tolist(), table.notes) == ([pd.Timestamp(f"2022-01-13 {time}")], ())


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("Year,Month,Day,style\n22,1,13,Gose\n2022,13,1,Gose\n", "“13” is not a date"),
        ("Day,style\nMonday,Gose\n", "“Monday” is not a date"),
        ("Bought,Opened,style,beer\n2022-01-01,2022-01-13,Gose,Salz\n", "Not used: “Bought”, “Opened”"),
    ],
)
def test_where_no_one_column_is_the_date_the_user_is_asked_to_pick(saved, cause):
    with pytest.raises(MissingColumnsError, match=cause):
        read(saved).as_log()


@pytest.mark.parametrize("name", ["untappd-api.json", "beer-as-object.json"])
def test_a_beer_may_be_an_object_in_rows_that_lie_deep(name):
    rows = open_log(str(FAULTS / name)).rows
    ratings = {"Duvel": 4.5, "Harbour Fog": 3.75, "Old Mill": 2.5, "Bud Light": 1.5}
    assert dict(zip(rows["beer"], rows["rating"], strict=True)) == ratings
    assert rows.loc[0, ["brewery", "style", "abv"]].tolist() == ["Duvel Moortgat", "Belgian Strong Golden Ale", 8.5]


def checkin(number, **more):
    beer = {"beer_name": f"Beer {number}", "beer_style": "Gose", "rating_score": 3.9, "created_at": "2010-08-21"}
    badges = {"count": 1, "items": [{"badge_name": "Pucker", "created_at": "2011-01-01"}]}
    return {"first_had": f"2024-01-{number + 1:02}", "rating_score": number, "beer": beer, "badges": badges, **more}


def test_pages_of_the_api_are_joined_and_a_beers_own_score_and_date_are_not_the_drinkers():
    pages = [{"meta": {"code": 200}, "response": {"beers": {"items": [checkin(n), checkin(n + 1)]}}} for n in (0, 2)]
    rows = read(json.dumps(pages)).rows
    assert rows["rating"].fillna(-1).tolist() == [-1, 1, 2, 3]
    assert (set(rows["score"]), set(rows["time"].dt.year)) == ({3.9}, {2024})


def test_people_in_json_are_never_merged_or_dropped():
    feed = [checkin(n, user={"uid": n % 2, "user_name": "ab"[n % 2]}, venue=[]) for n in range(4)]
    assert read(json.dumps({"response": {"checkins": {"items": feed}}})).rows["user"].tolist() == list("abab")
    lists = {name: [checkin(n) for n in range(3)] for name in ("ann", "bob")}
    with pytest.raises(InputError, match=r"several lists of rows \(ann and bob"):
        read(json.dumps(lists))
    with pytest.raises(PossibleUsersError):
        read(json.dumps([{"name": name, "had": rows} for name, rows in lists.items()]))


@pytest.mark.parametrize("person", [lambda name: name, lambda name: {"name": name, "age": 30}])
def test_a_person_who_holds_their_checkins_is_the_user_of_each(person):
    people = [{"user": person(name), "had": [checkin(0), checkin(1)]} for name in "ab"]
    assert read(json.dumps(people)).rows["user"].tolist() == list("aabb")


def test_a_list_with_one_field_fewer_is_not_dropped():
    row = {"date": "2024-01-13", "style": "Gose"}
    with pytest.raises(InputError, match=r"several lists of rows \(ann and bob"):
        read(json.dumps({"ann": [row | {"rating": 4}], "bob": [row]}))


def test_the_place_of_a_page_is_not_a_person():
    pages = [{"pagination": {"max_id": 9001 + n}, "items": [checkin(n), checkin(n + 1)]} for n in (0, 2)]
    assert len(read(json.dumps(pages)).rows) == 4


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table", "list"])
def test_json_as_pandas_saves_it_reads_as_its_csv(orient):
    table = pd.DataFrame({"user": list("ab") * 150, "date": "2024-01-13", "style": STYLES * 60, "rating": 3.5})
    saved = json.dumps(table.to_dict("list")) if orient == "list" else table.to_json(orient=orient)
    expected = read(table.to_csv(index=False)).rows
    pd.testing.assert_frame_equal(read(saved).rows.set_axis(expected.index), expected)


def test_the_command_stops_names_the_column_and_takes_either_answer(nextpint, tmp_path):
    (path := tmp_path / "club.csv").write_text(with_column("Logged by", ["ann", "bob", "cat"]), encoding="utf-8")
    stopped = nextpint("explore", path)
    assert (stopped.returncode, stopped.stdout) == (1, "")
    assert "--column 'user=Logged by'" in stopped.stderr
    assert "Not used: “Logged by”." in nextpint("next", path, "--column", "user=", "--json").stderr


def test_the_api_warns_of_unused_columns():
    with pytest.warns(NextPintWarning, match="“date” as the date, “style” as the style. Not used: “Punkte”."):
        load_log(pd.DataFrame({"date": ["2020-01-01"], "style": ["Gose"], "Punkte": [4]}))


@pytest.mark.parametrize(
    "written",
    [
        "2019-02-13 22:30:00 CST",
        "2019-02-13T22:30:00-06:00",
        "2019-02-13 22:30+0900",
        "2019-02-13T22:30:00.000Z",
        "2019-02-13 22:30:00 -0600 CST",
        "2019-02-13 22:30 America/Chicago",
        "2019-02-13T22:30:00+01:00[Europe/Paris]",
        "20190213T223000-0600",
        "2/13/2019 10:30 PM EST",
        "2/13/2019 10:30 PM",
        "13.02.2019 22:30 MEZ",
        "Feb 13, 2019 10:30pm PT",
        "Wed Feb 13 22:30:00 CST 2019",
        "Wed Feb 13 2019 22:30:00 GMT-0600 (Central Standard Time)",
    ],
)
def test_a_time_with_a_zone_stays_local(written):
    table = read(f'date,style\n"{written}",Gose\n')
    assert (table.rows["time"].tolist(), table.notes) == ([pd.Timestamp("2019-02-13 22:30")], ())


def test_an_old_untappd_export_needs_no_headings():
    rows = open_log(str(FAULTS / "untappd-without-headings.csv")).rows
    assert rows["beer"].tolist() == ["Harbour Fog", "Old Mill Mild", "Red Door"]
    assert rows["rating"].tolist() == [4.5, 2, 3.5]
    assert rows["time"].iloc[0] == pd.Timestamp("2013-03-11 20:08")


def test_its_venues_are_not_taken_for_people():
    row = "Beer {0},Tin Shed,Gose,5,0,,{1},Leeds,,,,0,2013-03-11 20:08:00,,https://untappd.com/beer/1,,England,{1}"
    table = read("\n".join(row.format(number, ["Crown", "Anchor"][number % 2]) for number in range(9)))
    assert (len(table.rows), table.rows["rating"].count()) == (9, 0)


def test_no_row_of_another_table_without_headings_is_taken_for_them():
    saved = "Gose,2020-01-01,private\nTripel,2020-01-02,words\n"
    with pytest.raises(MissingColumnsError, match="Column 1"):
        read(saved).as_log()
    table = read(saved, Choices({"style": "Column 1", "time": "Column 2"}))
    assert (table.rows["style"].tolist(), table.columns.unused) == (["Gose", "Tripel"], ("Column 3",))


def test_a_header_may_start_with_the_blank_of_a_pandas_index():
    cells = read_grid(b",case,guess,chance\n0,17,Gose,0.5\n1,18,Bock,0.2\n").cells
    assert (cells.columns.tolist(), len(cells)) == (["Column 1", "case", "guess", "chance"], 2)


def test_beers_of_one_name_from_different_breweries_are_different_beers():
    log = pd.DataFrame({"date": "2020-12-01", "style": "Winter Warmer", "beer": "Juleøl", "brewery": list("ABCDEFGA")})
    assert explore(log, "summary", on_note=print)["beers"].tolist() == [7]


def test_python_2_spelling_is_read_as_utf_8():
    rows = open_log(str(FAULTS / "python-2-literals.json.gz")).rows
    assert {"Kölsch", "Bière de Garde"} <= set(rows["style"])
    assert "Früh Kölsch" in set(rows["beer"])


@pytest.mark.parametrize("name", ["Kölsch", "CAFÉ®", "São João", "Ångström", "Лидское", "Brewer’s à la 麦酒"])
def test_repair_undoes_the_fault_and_leaves_sound_names(name):
    assert mojibake.repair(name) == name
    if name != "CAFÉ®":
        assert mojibake.repair(name.encode().decode("latin-1")) == name


@pytest.mark.parametrize("writable", [True, False])
def test_a_log_that_version_1_stored_misspelled_is_migrated(writable, monkeypatch):
    right = open_log(str(FAULTS / "python-2-literals.json.gz")).rows.drop(columns="type")
    wrong = {name: right[name].map(lambda text: text.encode().decode("latin-1")) for name in ("style", "beer")}
    before = store.save(store.LOG_EXTRACT, logs.arrange(right.assign(**wrong)))

    def refuse(*_):
        raise StorageError("Read-only")

    if not writable:
        monkeypatch.setattr(store, "save", refuse)
    sources.stored(store.LOG_EXTRACT)
    assert (store.describe(store.LOG_EXTRACT).content_hash != before.content_hash) == writable
    assert logs.load(store.LOG_EXTRACT).drop(columns="type").to_csv() == right.to_csv()
