"""How often a plan or a design ends in range, in style and brewable, and how long it takes.

python -m benchmarks.recipe_advice FILE…, for every recipe in the files and every BJCP 2021 style with ranges.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np

from core.api.recipes import find_recipes
from core.recipes import advice
from core.recipes.classification.classify import classify
from core.recipes.guides import Guide, styles

GUIDE = Guide.BJCP_2021


def report(title: str, tasks: Iterable[Callable[[], advice.Plan]]) -> None:
    plans, seconds = [], []
    for task in tasks:
        start = time.process_time()
        plans.append(task())
        seconds.append(time.process_time() - start)
    median, slow = np.percentile(seconds, [50, 95]) * 1000
    missed = Counter(plan.style for plan in plans if plan.shortfalls)
    print(f"{title}: {1 - missed.total() / len(plans):.1%} of {len(plans):,} pass every check.")
    steps = np.median([len(plan.steps) for plan in plans])
    print(f"  Median {steps:.0f} steps; {median:.0f} ms, 95th percentile {slow:.0f} ms.")
    print("  Missed:", ", ".join(f"{style} ({count})" for style, count in missed.most_common()) or "none")


def main(*files: str) -> None:
    wanted = [name for name, style in styles(GUIDE).items() if style.ranges]
    report("Designs", (partial(advice.design, GUIDE, style) for style in wanted))
    if not files:
        return
    found = find_recipes([Path(each) for each in files], {}, []).recipes
    beers = [result.brew.recipe for result in classify(found) if result.ranked]
    report(
        f"Plans for {len(beers)} recipes",
        (partial(advice.toward, beer, GUIDE, style) for beer in beers for style in wanted),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
