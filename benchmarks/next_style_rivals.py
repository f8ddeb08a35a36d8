"""Measures two rivals, and what each group of features adds, against the next-style model in use.

python -m benchmarks.next_style_rivals [--out artifacts] [--cache FOLDER]

It needs PyTorch, and the data that the model in use was trained on. The results reach the Next page's leaderboard.
"""

import argparse
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Final

import pandas as pd
from joblib import Memory

from core import training as runner
from core.arrays import Ints
from core.cli.output import print_table, progress_bar
from core.data import artifacts, splits, store
from core.data.artifacts import ModelPart, Results
from core.metrics import ranks
from core.next_style import leaderboard, models, training
from core.next_style.evaluation import EVERY_REVIEW, TestSet, by_case
from core.next_style.models.neural.features import GROUPS
from core.next_style.models.whole_history import WholeHistory
from core.next_style.training_set import TrainingSet
from core.progress import Progress, silent

from . import next_style_filtering, next_style_gru
from .next_style_filtering import Filtering
from .next_style_gru import Gru

RIVALS: Final[dict[str, Callable[[TrainingSet], tuple[Filtering | Gru, str]]]] = {
    "Collaborative filtering": next_style_filtering.fit,
    "GRU": next_style_gru.fit,
}
Places = dict[str, Ints]
"""By log, the true style's rank in each test case."""
Sitter = Callable[[str, dict[str, str], int], tuple[Places, str]]


def sit_rival(name: str, data: dict[str, str], seed: int) -> tuple[Places, str]:
    """`data` only keys the cache."""
    logs = training.training_logs()
    rival, settings = RIVALS[name](training.prepare(logs, seed))
    return {
        test_set.name: ranks(rival.predict(test_set.reviews, test_set.cases), test_set.truth)
        for test_set in training.test_sets(logs)
    }, settings


def ablation(test_set: TestSet, places: dict[str, Ints]) -> pd.DataFrame:
    """One row a group, each with the paired gain over the row before."""
    figures = {group: by_case(each) for group, each in places.items()}
    rows = {
        group: {metric: each[metric].mean() for metric in ("top-1", "top-5", "top-10", "MRR@10")}
        for group, each in figures.items()
    }
    for before, group in pairwise(figures):
        gain = figures[group]["MRR@10"] - figures[before]["MRR@10"]
        low, high = splits.bootstrap_interval(gain, test_set.users)
        rows[group] |= {"gain": gain.mean(), "gain_low": low, "gain_high": high}
    return pd.DataFrame([{"log": test_set.name, "group": group} | row for group, row in rows.items()])


def measure(evaluate: Sitter, progress: Progress) -> Results:
    bundle, logs = artifacts.current(models.PART), training.training_logs()
    manifest, ours = bundle.manifest(), models.load(models.DEFAULT)
    rivals = {}
    for name in RIVALS:
        progress(f"Fitting {name}", 0)
        rivals[name] = evaluate(name, manifest["data"], manifest["seed"])
    training_set, groups, ladder = training.prepare(logs, manifest["seed"]), list(GROUPS), {}
    for count, group in enumerate(groups[:-1], 1):
        progress(f"Fitting the model as far as “{group}”", count / len(groups))
        ladder[group] = WholeHistory(WholeHistory.fit(training_set, silent, groups[:count]))
    ladder[groups[-1]] = ours
    boards, steps = [], []
    for test_set in training.test_sets(logs):
        climbed = {group: test_set.evaluate(model)[0] for group, model in ladder.items()}
        steps.append(ablation(test_set, climbed))
        places = {ours.label: climbed[groups[-1]]} | {name: each[test_set.name] for name, (each, _) in rivals.items()}
        boards.append(test_set.leaderboard(places, ours.label).assign(held_out=True))
    about = [(name, leaderboard.RIVAL, settings) for name, (_, settings) in rivals.items()]
    tables = {
        "leaderboard": pd.concat(boards),
        "ablation": pd.concat(steps),
        "models": pd.DataFrame(about, columns=["model", "kind", "settings"]),
        "measured_against": pd.DataFrame({"fingerprint": [leaderboard.fingerprint(bundle)]}),
    }
    return Results(tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=artifacts.retrained_folder())
    parser.add_argument("--cache", type=Path, help="Keeps the rivals' results, which do not depend on our model.")
    options = parser.parse_args()
    manifest = artifacts.current(models.PART).manifest()
    if manifest["data"] != store.content_hashes(training.inputs()):
        parser.error("The model in use was trained on other data than is here. Run `nextpint train next_style` first.")
    evaluate = Memory(options.cache, verbose=0).cache(sit_rival)
    part = ModelPart(
        leaderboard.RIVALS_PART,
        "a review log",
        training.inputs,
        lambda *_: None,
        lambda _, progress: measure(evaluate, progress),
    )
    with progress_bar() as progress:
        tables = runner.train([part], options.out, manifest["seed"], progress)[part.name].tables
    board = tables["leaderboard"].set_index("protocol").loc[[EVERY_REVIEW]].drop(columns="held_out")
    for table in (board, tables["ablation"]):
        print_table(list(table.columns), table.round(4).itertuples(index=False))


if __name__ == "__main__":
    main()
