"""Sets up what the checks need, then runs them all. With arguments, runs only pytest on them."""

import subprocess
import sys

from environment import PYTHON, ROOT, prepare

CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "--numprocesses", "auto"],
    ["python", "scripts/lan_trial.py"],
]

if __name__ == "__main__":
    prepare("dev")
    failed = []
    for tool, *arguments in [["pytest", *sys.argv[1:]]] if sys.argv[1:] else CHECKS:
        print("$", tool, *arguments, flush=True)
        if subprocess.call([str(PYTHON.parent / tool), *arguments], cwd=ROOT):
            failed.append(tool)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
