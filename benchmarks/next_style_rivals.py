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
from core.cli.output import print_table, progress_bar
from core.data import artifacts, splits, store
from core.data.artifacts import Part, Results
from core.next_style import models, standings, training
from core.next_style.evaluation import EVERY_REVIEW, Exam, by_case
from core.next_style.lesson import Lesson
from core.next_style.metrics import ranks
from core.next_style.models.whole_history import WholeHistory
from core.next_style.reviews import Ints
from core.next_style.scorer.features import GROUPS
from core.progress import Progress, silent

from . import next_style_filtering, next_style_gru
from .next_style_filtering import Filtering
from .next_style_gru import Gru

RIVALS: Final[dict[str, Callable[[Lesson], tuple[Filtering | Gru, str]]]] = {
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
        exam.name: ranks(rival.predict(exam.reviews, exam.cases), exam.truth) for exam in training.exams(logs)
    }, settings


def ablation(exam: Exam, places: dict[str, Ints]) -> pd.DataFrame:
    """One row a group, each with the paired gain over the row before."""
    figures = {group: by_case(each) for group, each in places.items()}
    rows = {
        group: {metric: each[metric].mean() for metric in ("top-1", "top-5", "top-10", "MRR@10")}
        for group, each in figures.items()
    }
    for before, group in pairwise(figures):
        gain = figures[group]["MRR@10"] - figures[before]["MRR@10"]
        low, high = splits.bootstrap_interval(gain, exam.users)
        rows[group] |= {"gain": gain.mean(), "gain_low": low, "gain_high": high}
    return pd.DataFrame([{"log": exam.name, "group": group} | row for group, row in rows.items()])


def measure(sit: Sitter, progress: Progress) -> Results:
    bundle, logs = artifacts.current(models.PART), training.training_logs()
    manifest, ours = bundle.manifest(), models.load(models.DEFAULT)
    rivals = {}
    for name in RIVALS:
        progress(f"Fitting {name}", 0)
        rivals[name] = sit(name, manifest["data"], manifest["seed"])
    lesson, groups, ladder = training.prepare(logs, manifest["seed"]), list(GROUPS), {}
    for count, group in enumerate(groups[:-1], 1):
        progress(f"Fitting the model as far as “{group}”", count / len(groups))
        ladder[group] = WholeHistory(WholeHistory.fit(lesson, silent, groups[:count]))
    ladder[groups[-1]] = ours
    boards, steps = [], []
    for exam in training.exams(logs):
        climbed = {group: exam.sit(model)[0] for group, model in ladder.items()}
        steps.append(ablation(exam, climbed))
        places = {ours.label: climbed[groups[-1]]} | {name: each[exam.name] for name, (each, _) in rivals.items()}
        boards.append(exam.leaderboard(places, ours.label).assign(held_out=True))
    about = [(name, standings.RIVAL, settings) for name, (_, settings) in rivals.items()]
    tables = {
        "leaderboard": pd.concat(boards),
        "ablation": pd.concat(steps),
        "models": pd.DataFrame(about, columns=["model", "kind", "settings"]),
        "measured_against": pd.DataFrame({"fingerprint": [standings.fingerprint(bundle)]}),
    }
    return Results(tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=artifacts.retrained_folder())
    parser.add_argument("--cache", type=Path, help="Keeps the rivals' results, which do not depend on our model.")
    options = parser.parse_args()
    manifest = artifacts.current(models.PART).manifest()
    if manifest["data"] != {name: store.describe(name).content_hash for name in training.inputs()}:
        parser.error("The model in use was trained on other data than is here. Run `nextpint train next_style` first.")
    sit = Memory(options.cache, verbose=0).cache(sit_rival)
    part = Part(
        standings.RIVALS_PART,
        "a review log",
        training.inputs,
        lambda *_: None,
        lambda _, progress: measure(sit, progress),
    )
    with progress_bar() as progress:
        tables = runner.train([part], options.out, manifest["seed"], progress)[part.name].tables
    board = tables["leaderboard"].set_index("protocol").loc[[EVERY_REVIEW]].drop(columns="held_out")
    for table in (board, tables["ablation"]):
        print_table(list(table.columns), table.round(4).itertuples(index=False))


if __name__ == "__main__":
    main()
