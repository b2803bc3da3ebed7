"""How the scripts run pip: with which of the user's settings, and what to say if it fails."""

import ast
import os
import re
import subprocess

# These say where packages come from, and how. The others, such as `user`, `target`, `dry-run` or
# `constraint`, are meant for the user's own installs, and would spoil one from a lock.
_SETTINGS_KEPT = {
    *("index-url", "pypi-url", "extra-index-url", "no-index", "find-links"),
    *("only-binary", "uploaded-prior-to", "cache-dir", "no-cache-dir"),
    *("proxy", "no-proxy-env", "timeout", "default-timeout", "retries", "resume-retries"),
    *("cert", "client-cert", "trusted-host", "keyring-provider", "no-input"),
    *("use-feature", "use-deprecated"),  # these choose the store of certificates
}
# Patterns in the output of pip or venv, each with its advice. The first that is found counts.
_CAUSES = (
    (r"ensurepip is not", "On Debian and Ubuntu, install the python3-venv package first."),
    (r"No space left|not enough space|quota exceeded", "The disk is full."),
    (r"DO NOT MATCH THE HASHES", "A download is not the file that was locked. Try again."),
    (r"CERTIFICATE_VERIFY_FAILED|TLS CA certificate", "Check pip's `cert` setting."),
    (r"ProxyError", "The proxy can't be reached: check it, and the network connection."),
    (
        r"connection broken|Connection broken|Max retries|[Tt]imed out|incomplete-download",
        "Check the network connection and try again.",
    ),
    (
        r"No matching distribution",
        "pip's index doesn't offer that library for this Python: see `pip config list`.",
    ),
)


def environment(python: str) -> dict[str, str]:
    """The variables with which that Python's pip installs exactly what it is told to."""
    # With `PYTHONPATH`, pip would take the libraries there as installed.
    others = {k: v for k, v in os.environ.items() if not re.match("PIP_|PYTHONPATH$", k)}
    from_variables = {k[4:]: v for k, v in os.environ.items() if k.startswith("PIP_") and v}
    kept = {
        f"PIP_{name.upper().replace('-', '_')}": value
        for name, value in (_from_files(python) | from_variables).items()
        if name.lower().replace("_", "-") in _SETTINGS_KEPT
    }
    return others | kept | {"PIP_CONFIG_FILE": os.devnull}


def _from_files(python: str) -> dict[str, str]:
    """What the user's configuration files set for `pip install`."""
    # These settings would shorten the list itself.
    whole = {f"PIP_{name}": "0" for name in ("USER", "GLOBAL", "SITE", "QUIET")}
    listed = subprocess.run(
        [python, "-m", "pip", "config", "list"],
        env=os.environ | whole | {"PIP_PYTHON": python, "PYTHONIOENCODING": "utf-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if listed.returncode:  # going on could bypass the user's index or proxy
        raise SystemExit(f"{listed.stdout}pip's settings can't be read.")
    return {
        name: ast.literal_eval(value)
        for section in ("global", "install")
        for name, value in re.findall(rf"(?m)^{section}\.([\w-]+)=(['\"].+['\"])$", listed.stdout)
    }


def advice(output: str) -> str:
    """What to do about a failed run that printed this, if its cause is a known one."""
    return next((text for pattern, text in _CAUSES if re.search(pattern, output)), "")
