"""The signs by which a brewer would know a kind of beer. An amount that is not given gets the benefit of the doubt."""

from typing import Final

import numpy as np

from ..traits import Flags, Traits

SPICY_YEASTS: Final = ("Belgian ale", "saison", "witbier")


def pale(t: Traits) -> Flags:
    return (t["srm"] <= 9) | (np.isnan(t["srm"]) & ~t.has("roasted malt"))


def ipa(t: Traits) -> Flags:
    """Strong, bitter and hopped late."""
    return t.between("abv", 5.2, 10) & (t["ibu"] >= 42) & t.may_reach(2.5, "late hops", "dry hops")


def hazy(t: Traits) -> Flags:
    soft_yeast, gentle_boil = (
        t.yeast("hazy ale"),
        (t["bittering hops"] <= 0.8) & t.may_reach(8, "late hops", "dry hops"),
    )
    grain_says_so = (
        t.may_reach(0.14, "oats", "wheat") & (t.has("oats") | gentle_boil) & t.may_reach(0.2, "hop:tropical")
    )
    looks_it = grain_says_so | (soft_yeast & (t.may_reach(0.07, "oats", "wheat") | gentle_boil))
    hoppy = t.may_reach(5, "late hops", "dry hops") & t.may_reach(0.5, "New World hops")
    return looks_it & hoppy & pale(t) & t.may_reach(5.3, "abv") & ~t.yeast(*SPICY_YEASTS, "weizen", "lager")


def black_ipa(t: Traits) -> Flags:
    black = (t["srm"] >= 22) | (np.isnan(t["srm"]) & t.has("roasted malt"))
    heavily_hopped = (t["dry hops"] >= 1.4) | (t["late hops"] >= 5)
    smooth = (t["sharp roast"] <= 0.03) | (
        (t["roasted malt"] <= 0.11) & (t["roasted barley"] <= 0.025) & heavily_hopped
    )
    return ipa(t) & black & smooth & t.may_reach(0.5, "New World hops") & ~t.has("lactose")


def soured(t: Traits) -> Flags:
    return t.yeast("lactic") | (t["lactic acid"] >= 1) | (t["acid malt"] >= 0.09)


def gose(t: Traits) -> Flags:
    tart = soured(t) | t.yeast("mixed culture")
    seasoned = t.has("added:Coriander") & t.has("wheat") & ~t.yeast("witbier") & ~t.has("added:Orange peel")
    salted = (t["salt"] >= 1) | ((t["salt"] >= 0.5) & tart & seasoned)
    return salted & (tart | seasoned) & pale(t) & ~(t["ibu"] > 25)


def traditionally_spiced(t: Traits) -> Flags:
    """Coriander and peel belong in a witbier, a gose and most Belgian ales."""
    like_a_wit = t.may_reach(0.2, "wheat") & t.has("added:Coriander") & pale(t)
    return t.yeast(*SPICY_YEASTS) | like_a_wit | gose(t)


def spiced(t: Traits) -> Flags:
    return t.has("spice", "warm spice", "squash") | (t.has("gentle spice") & ~traditionally_spiced(t))


def fruited(t: Traits) -> Flags:
    """The guidelines count citrus peel as fruit, where it is not just one of the spices."""
    return t.has("any fruit") | (t.has("peel") & ~traditionally_spiced(t) & ~spiced(t))


def wintry(t: Traits) -> Flags:
    festive = t.has("warm spice") & ~t.has("squash", "added:Chilli", "added:Cocoa", "added:Coffee")
    return festive & t.may_reach(5.8, "abv") & t.may_reach(9, "srm")


def wild(t: Traits) -> Flags:
    return t.yeast("mixed culture", "Brett")
