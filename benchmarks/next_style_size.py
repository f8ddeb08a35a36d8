"""Times training every next-style model, and predicting for every user, on a log the size of the public one.

python -m benchmarks.next_style_size

The log is the real dated reviews with simulated users, so it is for timing only: its accuracy figures are discarded.
"""

import os
import sys
import tempfile
from pathlib import Path
from typing import Final
from unittest.mock import patch

from core.data import logs, store

from .command_cost import measure
from .synthetic_log import simulated_reviews

MOST_SECONDS: Final = 15 * 60
MOST_BYTES: Final = 4e9


def main() -> None:
    log = logs.arrange(simulated_reviews())
    print(f"{len(log):,} reviews by {log['user'].nunique():,} simulated users, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, NEXTPINT_HOME=home):
        store.save(store.LOG_FULL, log)
        training = measure(Path(home), "train", "next_style")
        print(f"Training: {training}", flush=True)
        print(f"Predicting: {measure(Path(home), 'next', store.LOG_FULL, '--json')}")
    if training.seconds > MOST_SECONDS or training.peak_bytes > MOST_BYTES:
        sys.exit("Training missed its limit of 15 minutes and 4 GB.")


if __name__ == "__main__":
    main()
