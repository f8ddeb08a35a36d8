"""The recommender's hand-set values: one object for each model. Training records them in the manifest.

An opinion is about 1 for a like and -1 for a dislike. `python -m benchmarks.taste_ablation` shows what each value adds.
"""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class SimilaritySettings:
    """How alike two styles are, from their nearness in strength, bitterness and colour."""

    colour_weight: float = 1.2
    bandwidth: float = 4
    """Nearness is exp(-squared distance / this)."""
    in_family: tuple[float, float] = (0.25, 0.35)
    """The least similarity within a family, and what full nearness adds."""
    across_families: float = 0.45
    across_distinct_families: float = 0.04
    """What full nearness gives otherwise. The second is for families such as sours, whose character lies elsewhere."""
    other_tradition: float = 0.8


@dataclass(frozen=True)
class CrowdSettings:
    """How the recent scores and the 2012 ratings become one crowd score, on the scale of opinions."""

    neutral_score: float = 3.15
    """The score out of 5 that stands for an opinion of 0."""
    opinion_per_point: float = 0.9
    weight_of_2012: float = 0.6
    """For a beer that was rated then and has no printed score."""


@dataclass(frozen=True)
class Prior:
    """A Gaussian prior over one person's weights."""

    means: tuple[float, ...]
    """Of the weights on `FIGURES`."""
    deviations: tuple[float, ...]
    """Their standard deviations."""
    token_variances: tuple[float, ...]
    """Of the effect of one token of each of `tokens.GROUPS`: brewery, beer, style, family, strength and word."""
    noise: float
    """The variance of an opinion around its expected value."""


@dataclass(frozen=True)
class PreferenceSettings:
    enthusiast_noise: float = 0.8
    """The enthusiast follows the crowd, and the rest of their prior is learned."""
    independent: Prior = Prior(
        (0.25, 0.05, 0.4, 0, 0, 0, -0.4), (0.3, 0.35, 0.2, 0.25, 0.25, 0.15, 0.4), (0.02, 0, 0.08, 0.18, 0, 0.004), 0.7
    )
    """Ignores a style's prestige and may feel strongly about any. No data on such people exists to learn it from."""
    loyal: Prior = Prior((-0.1, 0.1, 0.35, 0, 0, 0, -0.1), (0.1,) * 7, (0.02, 0, 0.06, 0.06, 0, 0.004), 0.7)
    """Keeps to one kind of beer."""
    kind_bonus: float = 0.8
    """What being of that kind adds to a loyal drinker's opinion."""
    independent_share: float = 0.05
    evidence_weight: float = 2
    """Multiplies each prior's log-likelihood, since the priors' noise is set to twice its measured size."""
    least_surprise: float = 0.2
    """A like lies at least this far above the expected opinion, so liking a great beer never counts against it."""
    noise_doubles_after: float = 400
    """Answers. Tastes drift, so older ones count less."""
    score_variances: tuple[float, ...] = (0.5, 0, 0.05, 0.05, 0, 0.05)
    """By token group, over a noise of 1: how far an export's global scores move those of its owner's other beers."""
    own_answer_margin: float = 0.3
    """Added to the size of an answer when that same beer is scored, so that a narrow like still shows as a like."""


@dataclass(frozen=True)
class LoyaltySettings:
    """The two explanations of a set of answers: loyalty to one kind, or none."""

    share: float = 0.3
    """Of people who are loyal, before any answer."""
    likes_in_kind: float = 0.98
    """The share of a loyal drinker's likes that are of their kind."""
    dislike_in_kind: float = 0.02
    """How likely a loyal drinker is to dislike a beer of their kind, against anyone else."""
    neighbour_credit: float = 0.7
    """A style outside the kind counts as this times its mean similarity to the kind."""


@dataclass(frozen=True)
class ExposureSettings:
    following_share: float = 0.65
    """The weight of the 2012 co-occurrence model, for someone whose answers are all about beers that it knows."""
    following_abroad: float = 0.2
    """Multiplies that weight outside the United States, where most of the 2012 raters lived."""
    style_smoothing: float = 0.5
    """Likes that every style is credited with."""
    like_pull: float = 6
    """Exposure grows as a power of a style's similarity to the likes: this, over one more than their number."""
    loyalty_power: float = 2
    """A beer outside the kind keeps (1 - loyalty) to this power of its exposure."""


@dataclass(frozen=True)
class WishSettings:
    """For wanted and avoided flavours, and "More like this"."""

    style_weight: float = 0.3
    strength_weight: float = 0.08
    """Likeness is that of the flavours, blended with that of the styles, less this for each step of strength."""
    least_likeness: float = 0.5
    fit_power: float = 6
    exposure_power: float = 0.6
    """With a wish, the list ranks by its fit and by exposure, to these powers."""


@dataclass(frozen=True)
class PlaceSettings:
    """Each beer that a person has had votes for its brewery's country."""

    exported_vote: float = 0.1
    """For a brewery whose beers are sold worldwide."""
    exporter_country_vote: float = 0.45
    """For any other brewery in a country whose beers are sought abroad. All others have a whole vote."""
    least_votes: float = 1.5
    least_share: float = 0.25


@dataclass(frozen=True)
class RerankSettings:
    shortlist: int = 30
    """Candidates considered for each place in the list."""
    repeat_family: float = 0.97
    repeat_style: float = 0.93
    repeat_brewery: float = 0.9
    """What each pick multiplies the scores of its family, style and brewery by."""
    most_of_style: int = 3
    """Lifted for a loyal drinker."""
    most_of_brewery: int = 2
    new_brewery_share: float = 0.2
    """Of the list, kept for breweries that the person has not had."""


@dataclass(frozen=True)
class ElicitationSettings:
    everyday_power: float = 8
    """An everyday drinker has had a beer with a probability of its fame to this power."""
    local_power: float = 3
    """The same for a beer of their own country."""
    unavailable: float = 0.1
    """Multiplies the probability of knowing a foreign beer that is seldom exported."""
    style_smoothing: float = 2
    """Beers of each style that a person is assumed to have had, against which "haven't had it" counts."""
    least_information: float = 0.3
    local_information: float = 0.5
    """As shares of the most informative beer's: for any beer, and for a local one outside the United States."""
    covered_by: tuple[int, ...] = (5, 8, 11, 14)
    """The card by which each of `COVERED_KINDS` is asked about."""


@dataclass(frozen=True)
class ExplanationSettings:
    related: float = 0.4
    """The similarity from which a drinker would see the likeness between styles of two families."""
    toss_up: float = 0.05
    """A reason takes no side when the chance is this near to a half."""
    well_rated: float = 0.55
    """A crowd score."""
    flavour_support: float = 0.3
    """The share of someone's likes that must be strong in a flavour for it to be called theirs."""
    flavour_gap: float = 0.25
    """To be named, the root of a flavour's share differs between likes and dislikes by this, over √answers."""


@dataclass(frozen=True)
class RatingSettings:
    """A person's mean and spread are shrunk to usual ones, so that three high ratings make three likes."""

    usual_mean: float = 0.68
    usual_spread: float = 0.15
    """Both as shares of the scale's top."""
    usual_weight: int = 4
    """In ratings."""


@dataclass(frozen=True)
class TrainingSettings:
    """For the model of the 2012 ratings."""

    slots: int = 3500
    """The most rated beers, which the co-occurrence model knows."""
    following_rank: int = 24
    noise: float = 0.35
    """The variance of a rating around its owner's taste, from which the spread of tastes is told apart."""
    revealed: int = 10
    """The number of answers that the co-occurrence model is trained to predict from."""


@dataclass(frozen=True)
class RecentTrainingSettings:
    """For the model of recent scores and drinkers."""

    export_weight: float = 2
    """Of a global score in an export: those are the beers that people meet, where shops list mostly good ones."""
    window: int = 200
    windows: int = 3
    """Each drinker gives this many runs of ratings to learn the prior from, so that all count equally."""
    revealed_shares: tuple[float, ...] = (0, 0.005, 0.3, 0.6)
    """The choice model predicts the rest of a history from these first parts."""


@dataclass(frozen=True)
class Settings:
    similarity: SimilaritySettings = SimilaritySettings()
    crowd: CrowdSettings = CrowdSettings()
    preference: PreferenceSettings = PreferenceSettings()
    loyalty: LoyaltySettings = LoyaltySettings()
    exposure: ExposureSettings = ExposureSettings()
    wishes: WishSettings = WishSettings()
    place: PlaceSettings = PlaceSettings()
    rerank: RerankSettings = RerankSettings()
    elicitation: ElicitationSettings = ElicitationSettings()
    explanation: ExplanationSettings = ExplanationSettings()
    ratings: RatingSettings = RatingSettings()
    training: TrainingSettings = TrainingSettings()
    recent_training: RecentTrainingSettings = RecentTrainingSettings()


SETTINGS: Final = Settings()
