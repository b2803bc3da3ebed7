"""Rewrites the locked requirements from `pyproject.toml`. Needs `uv` on the path."""

import subprocess

from environment import ROOT

COMPILE = (
    "uv pip compile --quiet --universal --python-version 3.11"
    " --generate-hashes --no-header --no-annotate"
)

if __name__ == "__main__":
    # The development lock constrains the others, so that all hold the versions that are tested.
    for extra in (
        "pyproject.toml --all-extras --group build --group dev -o requirements/dev.txt",
        "pyproject.toml --constraints requirements/dev.txt -o requirements/play.txt",
        "--group build --constraints requirements/dev.txt -o requirements/build.txt",
    ):
        subprocess.run(f"{COMPILE} {extra}".split(), cwd=ROOT, check=True)
