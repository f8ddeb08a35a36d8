"""Runs a nextpint command beside the app, so that it outlives reruns and reloads and takes its memory with it."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from ..data.inventory import TERMS

_PROGRESS_LINE = re.compile(r" *(\d+)% (.*)")


class Job:
    def __init__(self, title: str, *arguments: str, place: str = "") -> None:
        self.title, self.arguments, self.place = title, arguments, place
        self.stopped = False
        self.step, self.done = "Starting", 0.0
        self.messages: list[str] = []
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "core.cli", *arguments],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUTF8": "1"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def running(self) -> bool:
        return self._listener.is_alive()

    @property
    def succeeded(self) -> bool:
        return self._process.returncode == 0

    @property
    def outcome(self) -> list[str]:
        """What failed, then what was done, then what was left out. The terms are for the page to state."""
        said = [line for line in self.messages if line and line != TERMS and not line.startswith("Fetching ")]
        return sorted(
            said, key=lambda line: ("was not added" not in line, line.startswith(("Passed over", "Skipping")))
        )

    def stop(self) -> None:
        self.stopped = True
        self._process.terminate()

    def _listen(self) -> None:
        with self._process as process:
            for line in process.stderr or ():
                if progress := _PROGRESS_LINE.match(line):
                    self.step, self.done = progress[2], min(int(progress[1]) / 100, 1.0)
                else:
                    self.messages.append(line.strip())
