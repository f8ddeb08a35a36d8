import ast
import json
import re
from collections import Counter
from importlib.util import resolve_name

import pytest

from core.data.artifacts import FORMAT_VERSION, SHIPPED
from core.data.folder import sha256
from core.training import SUBJECTS, parts
from tests.conftest import ROOT


def imports(folder):
    """Each (file, imported name) under a folder, late imports included."""
    for file in sorted((ROOT / folder).rglob("*.py")):
        package = ".".join(file.parent.relative_to(ROOT).parts)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((file.name, f"{module}.{alias.name}") for alias in node.names)


def importing(folder, *modules):
    prefixes = tuple(f"{module}." for module in modules)
    return {file for file, name in imports(folder) if f"{name}.".startswith(prefixes)}


def test_core_is_free_of_the_interface_but_for_the_command_that_starts_it():
    assert importing("core", "streamlit", "starlette", "jinja2", "plotly", "pages") == {"main.py"}


PACKAGES = sorted({package.partition(".")[0] for package in SUBJECTS.values()})


@pytest.mark.parametrize("package", [*PACKAGES, "data"])
def test_subject_packages_are_apart(package):
    allowed = {package, "recommender"} if package == "menus" else {package}
    others = [f"core.{other}" for other in [*PACKAGES, "api", "cli"] if other not in allowed]
    assert importing(f"core/{package}", *others) == set()


@pytest.mark.parametrize("folder", ["core", "pages"])
def test_the_product_needs_nothing_that_is_for_benchmarks_only(folder):
    assert importing(folder, "torch", "implicit", "benchmarks", "pickle") == set()


def test_no_two_classes_share_a_name():
    files = [*(ROOT / "core").rglob("*.py"), *(ROOT / "pages").rglob("*.py")]
    names = Counter(name for file in files for name in re.findall(r"(?m)^class (\w+)", file.read_text("utf-8")))
    assert [name for name, count in names.items() if count > 1] == []


def test_only_the_templates_module_may_mark_text_as_html():
    files = [*(ROOT / "pages").rglob("*.py"), *(ROOT / "pages").rglob("*.html")]
    unescaped = re.compile(r"Markup\(|\|\s*safe\b|autoescape false|unsafe_allow_html")
    assert {file.name for file in files if unescaped.search(file.read_text(encoding="utf-8"))} == {"templates.py"}


def test_core_imports_itself_relatively_since_an_install_renames_it():
    sources = [file.read_text(encoding="utf-8") for file in (ROOT / "core").rglob("*.py")]
    assert not [source for source in sources if "from core" in source or "import core" in source]


def test_the_shipped_artifacts_are_small_unpickled_and_as_training_wrote_them():
    files = list(SHIPPED.glob("[!.]*/*"))
    assert sum(file.stat().st_size for file in files) <= 25_000_000
    assert {file.suffix for file in files} == {".npz", ".csv", ".json"}
    for part in parts(list(SUBJECTS)):
        manifest = json.loads((SHIPPED / part.name / "manifest.json").read_text())
        assert manifest["format"] == FORMAT_VERSION
        assert manifest["data"]
        assert manifest["files"] == {name: sha256(SHIPPED / part.name / name) for name in manifest["files"]}
