"""Time and peak memory of import and of Explore, on a simulated log of the public one's size and of ten times that.

python -m benchmarks.explore_size [--times N…] [--formats FORMAT…]

Each runs as the real command, in an empty data folder. The dated reviews and the catalogue must be in NEXTPINT_HOME.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from core.cli.output import say
from core.data import store

from . import ROOT
from .command_cost import Cost, measure
from .synthetic_log import PUBLIC_REVIEWS

FORMATS: Final = ("csv", "json.gz")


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
    for times in arguments.times:
        for job, cost in costs(times, arguments.formats):
            growth = cost.seconds / first_seconds.setdefault(job, cost.seconds)
            print(f"{job}, {times * PUBLIC_REVIEWS:,} reviews: {cost}; {growth:.1f} times the first", flush=True)


if __name__ == "__main__":
    main()
