"""What the leaderboard's tables show, in a sentence. A `board` is a `leaderboard.by_model`."""

import pandas as pd

from . import models
from .evaluation import calibration_error
from .models.baselines import MostCommon, RandomDraw
from .outside import DEFAULT_NAME


def standing(board: pd.DataFrame) -> str:
    others = board.drop(models.DEFAULT.label)
    beaten = int((others["lead_low", "MRR@10"] > 0).sum())
    how_many = "all" if beaten == len(others) else f"{beaten} of the"
    return f"Next Pint is clearly ahead of {how_many} {len(others)} other models"


def outside_standing(board: pd.DataFrame) -> str:
    """Of an analyst's own model, whose leads the board holds."""
    low, high = (board[end, "MRR@10"][models.DEFAULT.label] for end in ("lead_low", "lead_high"))
    verdict = "clearly ahead of" if low > 0 else "clearly behind" if high < 0 else "not clearly apart from"
    return f"{DEFAULT_NAME} is {verdict} Next Pint"


def first_guess(board: pd.DataFrame) -> str:
    first = board["value", "top-1"]
    return (
        f"The first guess is right {first.max():.1%} of the time for {first.idxmax()}, {first[MostCommon.label]:.1%} "
        f"for the most common style and {first[RandomDraw.label]:.1%} for a random draw"
    )


def markov(orders: pd.DataFrame, board: pd.DataFrame) -> str:
    best, common = orders["accuracy"].max(), board["value", "top-1"][MostCommon.label]
    return f"Markov's best window scores {best:.1%}, where the most common style alone scores {common:.1%}"


def calibration(table: pd.DataFrame) -> str:
    return f"Next Pint's chances are off by {calibration_error(table):.1%} of their size, on average"


def ablation(steps: pd.DataFrame) -> str:
    return f"Added in this order, “{steps.set_index('group')['gain'].idxmax()}” gains the most"
