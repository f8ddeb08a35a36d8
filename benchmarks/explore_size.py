"""Time and peak memory of import and of Explore, on a simulated log of the public one's size and of ten times that.

python -m benchmarks.explore_size [--times N…] [--formats FORMAT…]

Each runs as the real command, in an empty data folder. The dated reviews and the catalogue must be in NEXTPINT_HOME.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

import psutil

from core.cli.output import print_table, say
from core.data import store

from .browser import ROOT
from .synthetic_log import PUBLIC_REVIEWS

FORMATS: Final = ("csv", "json.gz")
_NEXTPINT: Final = ("-c", "from core.cli.main import main; main()")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    peak_bytes: int
    """Of the command and all of its workers together, sampled every 50 ms."""


def measure(home: Path, *arguments: object) -> Cost:
    command = [sys.executable, *_NEXTPINT, *map(str, arguments)]
    before, start, peak = os.times(), time.perf_counter(), 0
    environment = os.environ | {"NEXTPINT_HOME": str(home)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))
            time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"nextpint {arguments[0]} failed.")
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.perf_counter() - start, processor, peak)


def costs(times: int, formats: list[str]) -> Iterator[tuple[str, Cost]]:
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in formats:
            file, home = Path(scratch) / f"simulated.{suffix}", Path(scratch) / suffix
            say(f"Writing {file.name} at {times}x")
            writer = [sys.executable, "-m", "benchmarks.synthetic_log", str(file), f"--times={times}"]
            subprocess.run(writer, cwd=ROOT, check=True)
            yield f"Import {suffix}", measure(home, "data", "add", file)
            file.unlink()
        yield "Explore", measure(home, "explore", store.LOG_FULL, "--out", Path(scratch) / "tables")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    arguments = parser.parse_args()
    first_seconds: dict[str, float] = {}
    rows = []
    for times in arguments.times:
        for job, cost in costs(times, arguments.formats):
            growth = cost.seconds / first_seconds.setdefault(job, cost.seconds)
            figures = (cost.seconds, cost.processor_seconds, cost.peak_bytes / 1e9, growth)
            rows.append((job, f"{times * PUBLIC_REVIEWS:,}", *(f"{figure:.1f}" for figure in figures)))
    print_table(["Job", "Reviews", "Seconds", "Processor seconds", "Peak GB", "Times the first"], rows)


if __name__ == "__main__":
    main()
