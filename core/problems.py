"""Turns pydantic's validation errors into a sentence."""

from pydantic import ValidationError


def explain(error: ValidationError, most: int = 3) -> str:
    """The first few problems, each with the field where it lies."""
    found = [
        ": ".join(filter(None, [".".join(map(str, problem["loc"]))[:80], problem["msg"][:200]]))
        for problem in error.errors(include_url=False, include_input=False)
    ]
    more = f"; and {len(found) - most} more" if len(found) > most else ""
    return "; ".join(found[:most]) + more
