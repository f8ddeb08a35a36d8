import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from benchmarks.browser import free_port

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# The test workers and their apps share the machine; more threads than that only queue.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_modifyitems(items):
    """The slow browser tests go first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: item.path.parent.name != "pages")


@pytest.fixture(scope="session")
def require():
    """Skips where something is absent, except in CI, where everything must run."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has an empty data folder, and downloads that go to a closed local port."""
    monkeypatch.setenv("NEXTPINT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NEXTPINT_MIRROR", f"http://127.0.0.1:{free_port()}")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared(require):
    require((SHARED / "data").is_dir(), "the real data is not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def nextpint():
    """Runs the real command, with the test's environment and any more variables."""

    def run(*arguments, **variables):
        command = [sys.executable, "-m", "core.cli", *map(str, arguments)]
        return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture(scope="session")
def real_home(shared, nextpint, tmp_path_factory):
    """A data folder that holds all the real data. Tests only read it.

    It is imported once a run, unless NEXTPINT_TEST_HOME names one that is ready.
    """
    if ready := os.environ.get("NEXTPINT_TEST_HOME"):
        return Path(ready)
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "real-home"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            sets = (shared / name for name in ("data", "recent", "checkins"))
            added = nextpint("data", "add", *sets, NEXTPINT_HOME=str(folder))
            assert added.returncode == 0, added.stderr
    return folder


@pytest.fixture
def real_data(real_home, home, monkeypatch):
    """Points this test at the real data."""
    monkeypatch.setenv("NEXTPINT_HOME", str(real_home))
    return real_home
