import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.data.access import is_private
from core.data.export import to_csv
from core.data.splits import bootstrap_interval, folds
from core.data.text import clean_name, decode, simplify


def test_a_fold_is_the_crc32_of_the_name():
    # CRC-32's published check value: "123456789" gives 3,421,780,262. "a" gives 3,904,355,907.
    assert folds(pd.Series(["123456789", "", "a", "123456789"])).tolist() == [2, 0, 2, 2]


def test_the_bootstrap_matches_the_normal_interval_and_counts_a_group_once():
    values = np.random.default_rng(0).normal(size=400)
    low, high = bootstrap_interval(values)
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert bootstrap_interval(values.repeat(9), np.arange(400).repeat(9)) == pytest.approx((low, high))


def test_a_download_holds_no_live_formula():
    table = pd.DataFrame(
        {"=h": pd.Categorical(["=1+1", " @A1", "Pils"]), "lift": [-1.5, 0, 2], "n": ["+1", "-x", None]}
    )
    assert to_csv(table).decode().splitlines() == ["'=h,lift,n", "'=1+1,-1.5,'+1", "' @A1,0.0,'-x", "Pils,2.0,"]


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\ufeff\0")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
@example("1664 5% £6", "utf-8")
@example("Kölsch €4 – ½ l", "cp1252")
@example("£6", "cp1252")
def test_short_text_is_never_garbled(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_names_are_cleaned_and_compared_without_accents():
    assert clean_name(" Hops&nothing &amp;  Br&#228;u ") == "Hops&nothing & Bräu"
    assert simplify("Nøgne Ø’s Weiß-Bräu #1") == "nogne os weiss brau 1"


@pytest.mark.parametrize(
    ("address", "hosts", "headers", "private"),
    [
        ("127.0.0.1", ["localhost", "127.0.0.1"], ["Host"], True),
        ("::1", [], [], True),
        (None, [], [], False),
        ("0.0.0.0", ["localhost"], [], False),
        ("127.0.0.1", ["beer.example"], [], False),
        ("127.0.0.1", ["localhost"], ["X-Forwarded-For"], False),
    ],
)
def test_only_an_app_that_nobody_else_reaches_is_private(address, hosts, headers, private):
    assert is_private(address, hosts, headers) is private
