"""What each table shows, in a sentence. A claim is made only when its interval supports it."""

import calendar
from typing import Any, Final

import numpy as np
import pandas as pd

from ..data.columns import ABV, BREWERY, LOCATION, STYLE, TYPE
from .intervals import Z_95
from .repetition import A_DAY_OR_MORE

_SPELLED: Final = dict(enumerate(["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"], 2))
_COUNTS: Final = ("reviews", "reviewers", "beers", "breweries", "styles", "types", "locations")
_CLEAR_SEASON: Final = 1.1
"""The lift that a month's interval must clear to be called a season."""
_BEYOND_LUCK: Final = 4
"""Standard errors that the best of a thousand or so candidates must reach, as it would reach three by luck."""
_TOO_FEW: Final = "too few cases"
_DOUBT: Final = ", which could be chance"


def percent(share: float) -> str:
    """Two or three significant figures, however small the share."""
    if np.isnan(share):
        return _TOO_FEW
    if 0 < abs(share) < 1e-6:
        return "under 0.0001%"
    decimals = 1 if share == 0 or abs(share) >= 0.01 else 1 - int(np.floor(np.log10(abs(share) * 100)))
    return f"{share:.{decimals}%}"


def with_interval(row: pd.Series, column: str, form: str = ".3f") -> str:
    """As "0.046 (0.036 to 0.058)"."""
    value, low, high = (row[column + suffix] for suffix in ("", "_low", "_high"))
    if np.isnan(value):
        return _TOO_FEW
    if value == low == high == 0:
        return "none"
    return f"{value:{form}} ({'no interval' if np.isnan(low) else f'{low:{form}} to {high:{form}}'})"


def window(attribute: str, k: int) -> str:
    if attribute == LOCATION:
        return "the reviewer's location"
    plural = "breweries" if attribute == BREWERY else f"{attribute}s"
    return f"the last {attribute}" if k == 1 else f"the last {k} {plural}"


def counts(summary: pd.Series) -> dict[str, str]:
    """Less those that the log has no column for."""
    return {name.title(): f"{summary[name]:,}" for name in _COUNTS if summary[name]}


def favourites(summary: pd.Series) -> dict[str, str]:
    tops = {f"Top {name}": top for name in (STYLE, TYPE, LOCATION) if (top := summary[f"top_{name}"])}
    median = f"{summary['median_history']:,.0f}"
    return tops | {"Median history": f"{median} review{'s' * (median != '1')}"}


def repetition(at_k: pd.DataFrame) -> str:
    """`at_k` has a row an attribute."""
    clear = at_k[at_k["observed_low"] > at_k["random"]]
    row = (
        _best(at_k, "observed")
        if clear.empty
        else _best(clear.assign(lift=clear["observed"] / clear["random"]), "lift")
    )
    doubt = _DOUBT if clear.empty else ""
    return (
        f"{_SPELLED[row.k]} reviews in a row share a {row.attribute} {percent(row.observed)} of the time, "
        f"against {percent(row.random)} at random{doubt}"
    )


def gaps(by_gap: pd.DataFrame) -> str:
    apart = by_gap[by_gap["gap"] == A_DAY_OR_MORE]
    if apart.empty:
        return "No two reviews in a row are a day or more apart, so there is nothing to compare a session with"
    if len(lasting := apart[apart["excess_low"] > 0]):
        row = _best(lasting, "excess")
        return (
            f"It is not only same-day tasting: a day or more later the {row.attribute} still repeats "
            f"{percent(row.observed)} of the time, where a reviewer's own mix would give {percent(row.own_mix)}"
        )
    return "A day or more later, nothing clearly repeats more than a reviewer's own mix would make it"


def paper_information(table: pd.DataFrame) -> str:
    row = _best(table.round({"bits": 2}), "bits")
    return (
        f"The paper's estimate reaches {row.bits:.2f} bits for {window(row.attribute, row.k)}; "
        f"a shuffled log gives {row.shuffled_bits:.2f}"
    )


def held_out_information(at_k: pd.DataFrame) -> str:
    clear = at_k[at_k["held_out_low"].round(3) > 0]
    if clear.empty:
        return f"On held-out reviews, nothing clearly helps to predict the next style at k = {at_k['k'].iloc[0]}"
    row = _best(clear, "held_out")
    return (
        f"On held-out reviews, knowing {window(row.attribute, row.k)} saves {row.held_out:.3f} bits "
        f"({row.held_out_low:.3f} to {row.held_out_high:.3f})"
    )


def taste_and_order(at_k: pd.DataFrame) -> str:
    sound = at_k[~at_k["run_out"]]
    if sound.empty:
        return f"The data has run out at k = {at_k['k'].iloc[0]}, so go by the held-out figure, not the shuffles"
    if (clear := sound[sound["corrected_low"] > 0]).empty:
        return "Where there is enough data, nothing clearly beats a shuffled log"
    row = _best(clear, "corrected")
    return (
        f"Beyond a shuffled log, knowing {window(row.attribute, row.k)} gives {row.corrected:.3f} bits: "
        f"{row.taste:.3f} from lasting taste and {row.order:.3f} from order"
    )


def strongest_pairs(transitions: pd.DataFrame, count: int) -> pd.DataFrame:
    """By the low end of the interval, so that a rare pair cannot lead by luck."""
    return transitions.sort_values(["lift_low", "count"], ascending=False).head(count)


def by_popularity(transitions: pd.DataFrame, column: str) -> list[str]:
    """The styles in one of the table's two columns of them."""
    return transitions.groupby(column)["count"].sum().sort_values(ascending=False, kind="stable").index.tolist()


def stickiness(transitions: pd.DataFrame, styles: list[str], column: str) -> str:
    """Only of pairs that are listed whatever their count: those listed for being seen often would lean high."""
    is_expected = transitions["expected"] >= transitions[["count", "expected"]].max(axis=1).min()
    pairs = transitions[is_expected & transitions[["style", "next_style"]].isin(styles).all(axis=1)]
    is_repeat = pairs["style"] == pairs["next_style"]
    repeats, changes = pairs[column][is_repeat].dropna(), pairs[column][~is_repeat].dropna()
    if repeats.empty or changes.empty:
        return "Few pairs of the most reviewed styles are common enough to measure"
    return (
        f"Among the top {len(styles)} styles, the same again has a median lift of {repeats.median():.1f}, "
        f"and a change of style {changes.median():.1f}"
    )


def follows(transitions: pd.DataFrame) -> str:
    row = _first(strongest_pairs(transitions, 1))
    if not row.lift_low > 1:
        return "No style clearly follows more often than chance"
    second = "itself" if row.next_style == row.style else row.style
    return f"{row.next_style} follows {second} {row.lift:.1f} times as often as chance{_luck(row.count, row.expected)}"


def variety(table: pd.DataFrame) -> str:
    first, last = _ends(table)
    return (
        f"Ten reviews hold {first.mean:.1f} different styles at the start, "
        f"and {last.mean:.1f} by review {last.last_review:,}"
    )


def career_entropy(at_k: pd.DataFrame) -> str:
    """Of the type if it is there, as the few types have the most cases a window."""
    stages = at_k[at_k["attribute"] == (TYPE if TYPE in set(at_k["attribute"]) else _first(at_k).attribute)]
    first, last = _ends(stages)
    caveat = ", but with too few cases to trust" if stages["run_out"].any() else ""
    return (
        f"Given {window(first.attribute, first.k)}, the next style's entropy is {first.bits:.2f} bits at the start "
        f"and {last.bits:.2f} by review {last.last_review:,}{caveat}"
    )


def experience(stages: pd.DataFrame) -> str:
    """`stages` holds one measure."""
    first, last = _ends(stages)
    name, show = ("strength", "{:.1f}%".format) if first.measure == ABV else ("rating", "{:.2f}".format)
    crowd = "" if np.isnan(first.crowd) else f"; the crowd's went from {show(first.crowd)} to {show(last.crowd)}"
    return f"Mean {name} goes from {show(first.mean)} to {show(last.mean)} by review {last.last_review:,}{crowd}"


def taste_shift(table: pd.DataFrame) -> str:
    moves = []
    for verb, clear in (("gains", table[table["change_low"] > 0]), ("loses", table[table["change_high"] < 0][::-1])):
        if len(clear):
            row = _first(clear)
            shares = f"from {percent(row.early_share)} to {percent(row.late_share)}"
            moves.append(f"{row.style} {verb} ground, {shares}{_shift_caveat(row)}")
    return "; ".join(moves) or "No style's share clearly changes with experience"


def _shift_caveat(row: Any) -> str:
    """A move that everyone made in the same months is the season or a fashion, not experience."""
    if row.crowd_change / row.change > 0.5:
        return ", much as it did for everyone"
    error = (row.change_high - row.change_low) / (2 * Z_95)
    return "" if abs(row.change) > _BEYOND_LUCK * error else _DOUBT


def _share_changes(trends: pd.DataFrame) -> pd.DataFrame:
    """Each style's first and last period that is not thin, side by side, from the largest gain to the largest loss."""
    solid = trends[~trends["thin"]]
    first, last = (solid[solid["period"] == end] for end in (solid["period"].min(), solid["period"].max()))
    ends: pd.DataFrame = first.merge(last, on="style", suffixes=("_first", "_last"))
    return ends.assign(change=ends["share_last"] - ends["share_first"]).sort_values("change", ascending=False)


def movers(trends: pd.DataFrame) -> list[str]:
    """The three styles that gain most, and the two that lose most."""
    styles = _share_changes(trends)["style"].tolist()
    return styles[:3] + styles[-2:]


def trend(trends: pd.DataFrame) -> str:
    changes = _share_changes(trends)
    row = _best(changes.assign(size=changes["change"].abs()), "size")
    is_clear = row.share_low_last > row.share_high_first or row.share_high_last < row.share_low_first
    return (
        f"{row.style} went from {percent(row.share_first)} of reviews in {row.period_first} "
        f"to {percent(row.share_last)} in {row.period_last}{'' if is_clear else _DOUBT}"
    )


def periods_left_off(trends: pd.DataFrame) -> str:
    thin = sorted(set(trends["period"][trends["thin"]]))
    listed = ", ".join(thin[:6]) + (f" and {len(thin) - 6} more" if len(thin) > 6 else "")
    return f"Left off for having too few reviews: {listed}." if thin else ""


def peak_months(seasons: pd.DataFrame) -> pd.DataFrame:
    """Each style's surest peak, the most seasonal style first."""
    return seasons.sort_values("lift_low", ascending=False, kind="stable").drop_duplicates("style")


def season(seasons: pd.DataFrame) -> str:
    row = _first(peak_months(seasons))
    if not row.lift_low > _CLEAR_SEASON:
        return "No style has a clear season"
    month, doubt = calendar.month_name[row.month], _luck(row.reviews, row.expected)
    return f"{row.style} peaks in {month}, at {row.lift:.1f} times its usual share{doubt}"


def company(style_map: pd.DataFrame, style: str) -> str:
    row = _first(style_map[style_map["style"] == style])
    return f"{row.style} keeps closest company with {row.nearest_1}, then {row.nearest_2} and {row.nearest_3}"


def _luck(count: int, expected: float) -> str:
    """A caveat, unless the count is far beyond what a Poisson variable would give, by its deviance."""
    deviance = 2 * (count * np.log(count / expected) - count + expected)
    return "" if deviance > _BEYOND_LUCK**2 else f", though {count:,} cases could be luck"


def _first(table: pd.DataFrame) -> Any:
    return next(table.itertuples())


def _best(table: pd.DataFrame, column: str) -> Any:
    return _first(table.sort_values(column, ascending=False, kind="stable"))


def _ends(stages: pd.DataFrame) -> tuple[Any, Any]:
    """The first and last stage of the table's first attribute or measure."""
    leading = stages[stages.iloc[:, 0] == stages.iloc[0, 0]]
    return _first(leading), _first(leading[::-1])
