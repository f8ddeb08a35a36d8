import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.recipes import quantities as q
from core.recipes.units import Units


@pytest.mark.parametrize(
    ("written", "quantity", "value"),
    [
        ("1,048", q.OG, 1.048),
        ("1048", q.OG, 1.048),
        (" 1.048 sg", q.OG, 1.048),
        ("12 °P", q.OG, 1.0484),
        ("998", q.FG, 0.998),
        ("5,2 %", q.ABV, 5.2),
        ("5.2% ABV", q.ABV, 5.2),
        ("37.0 IBUs", q.IBU, 37),
        ("19,7 EBC", q.SRM, 10),
        ("5 gallons", q.LITRES, 18.927),
        ("1 lb 8 oz", q.KG, 0.6804),
        ("1½ oz", q.GRAMS, 42.524),
        ("1/2 oz", q.GRAMS, 14.175),
        ("300g", q.KG, 0.3),
        ("4,200", q.KG, 4.2),
        ("3 days", q.MINUTES, 4320),
        ("0.72", q.EFFICIENCY, 72),
        ("176 °F", q.CELSIUS, 80),
        ("n/a", q.OG, None),
        ("", q.OG, None),
    ],
)
def test_what_a_brewer_means(written, quantity, value):
    assert q.parse(written, quantity) == pytest.approx(value, abs=0.001)


@pytest.mark.parametrize(
    ("written", "quantity", "message"),
    [
        ("-3", q.IBU, "IBU “-3” is impossible"),
        ("140", q.ABV, "ABV “140” is impossible"),
        ("inf", q.ABV, "ABV “inf” is impossible"),
        ("12", q.OG, "as in 12 °P"),
        ("strong", q.ABV, "ABV “strong” is not a number"),
        ("5-6", q.ABV, "not a number"),
        ("3 stone", q.KG, "stone"),
        ("1,500 g", q.KG, "thousands or decimals"),
        ("1,500 grams", q.KG, "thousands or decimals"),
        ("1,500 Gramm", q.GRAMS, "thousands or decimals"),
    ],
)
def test_refusals_name_the_value(written, quantity, message):
    with pytest.raises(InputError, match=message):
        q.parse(written, quantity)


def test_typed_figures_follow_the_chosen_units():
    typed = {"og": "12", "fg": "1.010", "srm": "19,7", "ibu": "0"}
    assert Units(plato=True, ebc=True).read_figures(typed) == pytest.approx((1.0484, 1.01, None, 0, 10), abs=0.001)
    assert Units().read_figures({"og": "0"}).og is None


@given(st.text("0123456789.,/ -e%°Pglbsoz½", max_size=12), st.sampled_from([q.OG, q.ABV, q.KG, q.MINUTES]))
def test_any_text_is_possible_blank_or_refused(text, quantity):
    try:
        value = q.parse(text, quantity)
    except InputError:
        return
    assert value is None or quantity.low <= value <= quantity.high
