"""For each setting: the value at which it does nothing, or else the plainest one, and the measure that it is for."""

from collections.abc import Callable
from math import inf
from typing import Final

from core.recommender.settings import SETTINGS

from . import drinkers, raters, reviews, simulated
from .cases import Values

Measure = Callable[..., Values]
_NEARLY_0: Final = 1e-6

SWITCHES: Final[dict[str, dict[str, tuple[object, Measure]]]] = {
    "similarity": {
        "colour_weight": (1, reviews.style_pairs),
        "bandwidth": (inf, reviews.style_pairs),
        "in_family": ((0, SETTINGS.similarity.across_families), simulated.neighbours),
        "across_families": (0, reviews.style_pairs),
        "across_distinct_families": (SETTINGS.similarity.across_families, simulated.neighbours),
        "other_tradition": (1, simulated.two_kinds),
    },
    "crowd": {
        "neutral_score": (3.5, raters.log_likelihood),
        "opinion_per_point": (1, raters.auc),
        "weight_of_2012": (0, raters.auc),
    },
    "preference": {
        "enthusiast_noise": (SETTINGS.training.noise, raters.auc),
        "independent": (SETTINGS.preference.loyal, simulated.everyday_first),
        "loyal": (SETTINGS.preference.independent, simulated.distant_kinds),
        "kind_bonus": (0, simulated.kind_first),
        "independent_share": (0, simulated.everyday_first),
        "evidence_weight": (1, simulated.everyday_first),
        "least_surprise": (-inf, simulated.like_counts),
        "noise_doubles_after": (inf, drinkers.auc),
        "score_variances": ((0,) * 6, drinkers.auc_with_scores),
        "own_answer_margin": (0, drinkers.own_verdicts),
    },
    "loyalty": {
        "share": (0, simulated.kind_first),
        "likes_in_kind": (1 - 1e-9, simulated.stray_like),
        "dislike_in_kind": (1, simulated.half_disliked),
        "neighbour_credit": (0, simulated.neighbours),
    },
    "exposure": {
        "following_share": (0, raters.ndcg),
        "following_abroad": (1, simulated.local_picks),
        "style_smoothing": (_NEARLY_0, raters.styles),
        "like_pull": (0, simulated.two_kinds),
        "loyalty_power": (1, simulated.two_kinds),
    },
    "wishes": {
        "style_weight": (0, simulated.same_family),
        "strength_weight": (0, simulated.same_strength),
        "least_likeness": (0, simulated.same_family),
        "fit_power": (1, simulated.wanted_flavour),
        "exposure_power": (1, simulated.wanted_flavour),
    },
    "place": {
        "exported_vote": (1, drinkers.country),
        "exporter_country_vote": (1, drinkers.country),
        "least_votes": (0, drinkers.country),
        "least_share": (0, simulated.world_tour),
    },
    "rerank": {
        "shortlist": (1, raters.styles),
        "repeat_family": (1, raters.families),
        "repeat_style": (1, raters.styles),
        "repeat_brewery": (1, raters.breweries),
        "most_of_style": (0, raters.styles),
        "most_of_brewery": (0, raters.breweries),
        "new_brewery_share": (0, drinkers.new_breweries),
    },
    "elicitation": {
        "everyday_power": (SETTINGS.elicitation.local_power, raters.cards_known),
        "local_power": (SETTINGS.elicitation.everyday_power, simulated.local_cards),
        "unavailable": (1, simulated.cards_on_sale),
        "style_smoothing": (1 / _NEARLY_0, raters.card_families),
        "least_information": (0, simulated.cards_on_sale),
        "local_information": (0, simulated.local_cards),
        "covered_by": ((inf,) * 4, simulated.kinds_covered),
    },
    "explanation": {
        "related": (0, raters.named_alike),
        "toss_up": (0, raters.right_side),
        "well_rated": (-inf, raters.praised),
        "flavour_support": (0, raters.flavours_hold),
        "flavour_gap": (0, raters.flavours_hold),
    },
    "ratings": {
        "usual_mean": (0.5, simulated.few_ratings),
        "usual_spread": (0, simulated.faint_opinions),
        "usual_weight": (_NEARLY_0, simulated.few_ratings),
    },
    "training": {
        "slots": (350, raters.ndcg),
        "following_rank": (1, raters.ndcg),
        "noise": (1, raters.log_likelihood),
        "revealed": (1000, raters.ndcg),
    },
    "recent_training": {
        "export_weight": (1, drinkers.global_scores),
        "window": (20, drinkers.log_likelihood),
        "windows": (1, drinkers.log_likelihood),
        "revealed_shares": ((0.6,), drinkers.beers_later_had),
    },
}
