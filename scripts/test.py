"""Sets up what the checks need, then runs them all. With arguments, runs only pytest on them.

With `--lowest` first, pytest runs on the lowest versions that `pyproject.toml` allows.
"""

import os
import shlex
import subprocess
import sys
import tempfile

if sys.version_info < (3, 11):  # noqa: UP036 - this runs before any version is enforced
    sys.exit("Undercities needs Python 3.11 or newer; this is " + sys.version.split()[0] + ".")

import tomllib

import pip_setup
from environment import DEV, PLAY, ROOT, command, prepare

# One more than there are cores, since many tests wait for a host.
WORKERS = ["--numprocesses", str(min(8, (os.cpu_count() or 1) + 1)), "--dist", "worksteal"]
COMPILE = [sys.executable, str(ROOT / "scripts" / "play.py"), "compile"]
# The other tests run on the compiled build, which is faster and checks types. One compares the two.
PLAIN_ONLY = ["tests/test_commands.py", "tests/test_start.py"]
ON_BOTH_BUILDS = ["tests/test_build.py", "tests/release"]
BOT_TESTS = "tests/ai"  # they run apart: some load JAX, after which a process can't safely fork
CHECKS = [
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["python", "scripts/trials/lan.py"],
    ["pytest", *WORKERS, *PLAIN_ONLY, *ON_BOTH_BUILDS],
]


def passes(tool: str, *arguments: str, variables: dict[str, str] | None = None) -> bool:
    print("$", tool, *arguments, flush=True)
    return not subprocess.call([command(DEV, tool), *arguments], cwd=ROOT, env=variables)


def other_tests_pass(*options: str) -> bool:
    rest = [f"--ignore={path}" for path in [*PLAIN_ONLY, BOT_TESTS]]
    results = [passes("pytest", *tests, *WORKERS, *options) for tests in ([BOT_TESTS], rest)]
    return all(results)


def compiled_build_passes() -> bool:
    """With the rules and the bots as the play command installs them."""
    subprocess.call(COMPILE)
    ask = "import core.build as b, pathlib as p; print(b.compiled(), p.Path(b.__file__).parents[1])"
    answer = subprocess.check_output([command(PLAY), "-P", "-c", ask], text=True)
    compiled, _, folder = answer.strip().partition(" ")
    if compiled != "True":
        print("The game could not be compiled here, so that build is not tested.")
        return "CI" not in os.environ and other_tests_pass()
    os.environ["PYTHONPATH"] = folder  # for the commands that the tests start
    path = f"pythonpath={shlex.quote(folder)} ."
    return other_tests_pass("--compiled", "--import-mode=append", "-o", path)


def lowest_versions_pass(*arguments: str) -> bool:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = [each.replace(">=", "==") for each in project["dependencies"] if ">=" in each]
    with tempfile.TemporaryDirectory() as folder:
        install = ["-m", "pip", "install", "--quiet", "--no-warn-conflicts", "--target", folder]
        os.environ["PYTHONPATH"] = folder
        options = [*WORKERS, "-p", "no:platformdirs"]  # the old version lacks that plug-in
        installed = passes("python", *install, *pins, variables=pip_setup.environment(command(DEV)))
        return installed and passes("pytest", *options, *arguments)


if __name__ == "__main__":
    prepare(DEV)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start the commands many times
    if sys.argv[1:2] == ["--lowest"]:
        sys.exit(not lowest_versions_pass(*sys.argv[2:]))
    if sys.argv[1:]:
        sys.exit(not passes("pytest", *sys.argv[1:]))
    # The first checks use one core, so the game is compiled meanwhile. A failure shows below.
    quiet = subprocess.DEVNULL
    with subprocess.Popen(COMPILE, stdout=quiet, stderr=quiet):
        failed = [" ".join(check) for check in CHECKS if not passes(*check)]
    failed += [] if compiled_build_passes() else ["the compiled build"]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
