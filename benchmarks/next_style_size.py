"""Times training every next-style model, and predicting for every user, on a log the size of the public one.

python -m benchmarks.next_style_size

The log is the real dated reviews with simulated users, so it is for timing only: its accuracy figures are discarded.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Final
from unittest.mock import patch

import psutil

from core.data import logs, store

from .synthetic_log import simulated_log

MOST_SECONDS: Final = 15 * 60
MOST_BYTES: Final = 4e9


def watch(*arguments: str) -> tuple[float, int]:
    """Runs a nextpint command. Returns its seconds, and the peak resident memory of it and its workers together."""
    command = [sys.executable, "-c", "from core.cli.main import main; main()", *arguments]
    start, peak = time.perf_counter(), 0
    cpu: dict[int, float] = {}
    with psutil.Popen(command, cwd=Path(__file__).parents[1], stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
            time.sleep(0.2)
    if process.returncode:
        sys.exit(f"nextpint {' '.join(arguments)} failed.")
    seconds = time.perf_counter() - start
    print(f"nextpint {' '.join(arguments)}: {seconds:.0f} s, {sum(cpu.values()):.0f} s of CPU, {peak / 1e9:.2f} GB")
    return seconds, peak


def main() -> None:
    log = logs.arrange(simulated_log())
    print(f"{len(log):,} reviews by {log['user'].nunique():,} simulated users, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, NEXTPINT_HOME=home):
        store.save(store.LOG_FULL, log)
        seconds, peak = watch("train", "next_style")
        watch("next", store.LOG_FULL, "--json")
    if seconds > MOST_SECONDS or peak > MOST_BYTES:
        sys.exit("Training missed its limit of 15 minutes and 4 GB.")


if __name__ == "__main__":
    main()
