"""The fewest changes that bring a recipe to a style, each checked by running the changed recipe through the model."""

from typing import Final, NamedTuple

import numpy as np

from ..brew import Brew, understand
from ..classify import DEFAULT_MODEL, chances
from ..guides import Guide, styles
from ..recipe import Recipe
from ..traits import Traits
from ..units import METRIC, Units
from .changes import changes

MOST_STEPS: Final = 5
_PLANS_KEPT: Final = 4
_FLOOR: Final = 0.002
_RANGE_PULL: Final = 0.6
"""A rule gives nothing until all its signs are there, so nearness to the style's ranges guides the search too."""
_WORTH_A_STEP: Final = 0.03


class Step(NamedTuple):
    subject: str
    words: str
    probability: float
    """Of the wanted style, after this step and those before it."""


class Plan(NamedTuple):
    brew: Brew
    steps: tuple[Step, ...]
    probability: float
    leads: bool
    """Whether the wanted style now ranks first."""
    promise: float

    @property
    def recipe(self) -> Recipe:
        return self.brew.recipe


def toward(
    brew: Brew, guide: Guide, style: str, model: str = DEFAULT_MODEL, units: Units = METRIC
) -> tuple[Plan, Plan]:
    """The recipe as it is, and the best plan of a beam search that stops once the style leads.

    For a style that leads already, the plan is the one change, if any, that makes it clearly surer.
    """
    column = list(styles(guide)).index(style)

    def tried(drafts: list[tuple[tuple[Step, ...], Step | None, Brew]]) -> list[Plan]:
        brews = [each for _, _, each in drafts]
        table = chances(brews, guide, model).of_style
        promises = np.log(table[:, column] + _FLOOR) - _RANGE_PULL * np.log1p(
            Traits(brews).misfit(styles(guide)[style])
        )
        return [
            Plan(
                each,
                (*steps, step._replace(probability=row[column])) if step else steps,
                row[column],
                row.argmax() == column,
                promise,
            )
            for (steps, step, each), row, promise in zip(drafts, table, promises, strict=True)
        ]

    start = best = tried([((), None, brew)])[0]
    beam = [start]
    for _ in range(1 if start.leads else MOST_STEPS):
        drafts = {
            frozenset([*done, change.subject, change.words]): (
                plan.steps,
                Step(change.subject, change.words, 0),
                change.recipe,
            )
            for plan in reversed(beam)
            for done in [[step.subject for step in plan.steps]]
            for change in changes(plan.brew, guide, style, units)
            if change.subject not in done
        }
        if not drafts:
            break
        plans = tried([(steps, step, understand(recipe)) for steps, step, recipe in drafts.values()])
        top = max(plans, key=lambda plan: (plan.leads, plan.probability))
        if top.leads > best.leads or top.probability >= best.probability + _WORTH_A_STEP:
            best = top
        if best.leads:
            break
        beam = sorted(plans, key=lambda plan: -plan.promise)[:_PLANS_KEPT]
    return start, best
