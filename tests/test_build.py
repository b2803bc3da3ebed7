"""The compiled build and the plain one are the same game."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from core import build
from tests import fingerprint

ROOT = Path(__file__).parent.parent


@pytest.fixture
def compiled(request):
    if not request.config.getoption("compiled"):
        pytest.skip("only for the compiled build")


def constant_of_setup(name):
    tree = ast.parse((ROOT / "setup.py").read_text())
    node = next(n.value for n in tree.body if ast.unparse(n).startswith(f"{name} = "))
    return ast.literal_eval(node)


def compiled_files():
    found = [path for pattern in constant_of_setup("COMPILED") for path in ROOT.glob(pattern)]
    left_out = constant_of_setup("NEVER_COMPILED")
    return [path.relative_to(ROOT) for path in found if path.name not in left_out]


def test_version_names_the_build(request):
    named = "compiled" if request.config.getoption("compiled") else "pure Python"
    assert build.version().endswith(f"({named})")


def test_no_compiled_module_touches_pydantic():
    for path in compiled_files():
        source = (ROOT / path).read_text("utf-8")
        assert not any(
            word in source for word in ("pydantic", "core.packs.schema", "core.views")
        ), path


def test_every_hot_module_is_compiled(compiled):
    for path in compiled_files():
        name = ".".join(path.with_suffix("").parts)
        assert not __import__(name, fromlist=["*"]).__file__.endswith(".py"), name


def test_both_builds_play_the_same_games(compiled):
    plain = subprocess.check_output(
        [sys.executable, "-m", "tests.fingerprint"], cwd=ROOT, text=True
    )
    assert plain.split() == ["False", *fingerprint.games()]


def test_without_a_compiler_the_install_is_plain_python(compiled, tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "tests", "__pycache__")
    )
    pip = [sys.executable, "-m", "pip", "install", "-v", "--no-deps", "--no-build-isolation"]
    built = subprocess.run(
        [*pip, "--target", tmp_path / "site", source],
        env=os.environ | {"CC": "no-such-compiler"},
        capture_output=True,
        text=True,
    )
    assert "Not compiled" in built.stderr
    script = (
        "import ai, core, core.build as b; print(b.compiled(), b.__file__)\n"
        "for game in map(core.new_game, ['cities', 'undermined']):\n"
        "    ai.make_bot('greedy').choose(game, game.waiting()[0])"
    )
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path / "site", text=True)
    assert said.strip() == f"False {tmp_path / 'site' / 'core' / 'build.py'}"
