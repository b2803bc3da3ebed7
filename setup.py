"""Compiles the hot modules with mypyc, for wheels only: in a checkout, no binary shadows an edit.

Where that fails, as it does without a C compiler, the wheel holds plain Python, which gives the
same results more slowly. `--version` says which is running.
"""

import sys
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# Never a module that defines a pydantic model: compiled, it would silently stop validating.
COMPILED = [
    "core/cache.py",
    "core/cards.py",
    "core/chance.py",
    "core/log.py",
    "core/seats.py",
    "core/*/model/*.py",
    "core/*/rules/**/*.py",
    "ai/estimator.py",
    "ai/feature_vector.py",
    "ai/record.py",
    "ai/rollouts.py",
    "ai/search.py",
    "ai/self_play.py",
    "ai/cities/**/*.py",
    "ai/undermined/**/*.py",
]
# These are handed a `Game`, which is never compiled.
NEVER_COMPILED = ("__init__.py", "evaluator.py", "coach.py", "trainer.py")
# The same types are seen wherever it is built, whichever libraries are installed there.
MYPY = [
    "--config-file=",
    "--no-site-packages",
    "--ignore-missing-imports",
    "--follow-imports=silent",
]


def give_up(error: BaseException) -> None:
    advice = "Installing again tries again, and needs a C compiler and Python's headers"
    print(f"Not compiled, so the bots are slower. {advice}. Cause: {error!r}", file=sys.stderr)


class AllOrNothing(build_ext):
    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            give_up(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions.clear()


class WithRuleBooks(build_py):
    """The app shows each game's page of the manual, and the guide to strategy."""

    def run(self) -> None:
        super().run()
        for folder in Path(self.build_lib, "tui").glob("*/keys.md"):
            self.copy_file(f"docs/{folder.parent.name}.md", str(folder.with_name("rules.md")))
        if Path(self.build_lib, "tui").is_dir():
            self.copy_file("docs/strategy.md", str(Path(self.build_lib, "tui")))


def extensions(folder: str) -> list:
    found = [path for pattern in COMPILED for path in sorted(Path().glob(pattern))]
    paths = [path.as_posix() for path in found if path.name not in NEVER_COMPILED]
    try:
        from mypyc.build import mypycify

        return mypycify(
            [*MYPY, f"--cache-dir={folder}/cache", *paths],
            opt_level="1",
            debug_level="0",
            target_dir=f"{folder}/c",
            group_name="core.compiled",
        )
    except (Exception, SystemExit) as error:
        give_up(error)
        return []


# A fresh folder, so that nothing left by an earlier build gets into the wheel.
with tempfile.TemporaryDirectory() as scratch:
    setup(
        ext_modules=extensions(scratch) if "bdist_wheel" in sys.argv else [],
        cmdclass={"build_ext": AllOrNothing, "build_py": WithRuleBooks},
        options={"build": {"build_base": scratch}},
    )
