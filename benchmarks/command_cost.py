"""What a nextpint command costs in time and memory."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from . import ROOT


def resident_bytes(pid: int) -> int:
    """Of a process and all of its workers together; 0 if one has just ended."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        return sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True)))
    return 0


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_bytes / 1e9:.1f} GB"


def measure(home: Path, *arguments: object) -> Cost:
    command = [sys.executable, "-m", "core.cli", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    environment = os.environ | {"NEXTPINT_HOME": str(home)}
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"nextpint {arguments[0]} failed.")
    return Cost(time.perf_counter() - start, peak)
