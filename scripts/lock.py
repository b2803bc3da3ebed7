"""Rewrites the locked requirements from `pyproject.toml`. Needs `uv` on the path."""

import subprocess

from environment import ROOT

COMPILE = (
    "uv pip compile pyproject.toml --quiet --universal --python-version 3.11"
    " --generate-hashes --no-header --no-annotate --group build"
)

if __name__ == "__main__":
    # The development lock constrains the other, so that both fit in one environment.
    for extra in (
        "--group dev -o requirements/dev.txt",
        "--constraints requirements/dev.txt -o requirements/play.txt",
    ):
        subprocess.run(f"{COMPILE} {extra}".split(), cwd=ROOT, check=True)
