"""Turns pydantic's validation errors into a sentence."""

from pydantic import ValidationError


def explain(error: ValidationError, most: int = 3) -> str:
    """The first few problems, each with the field where it lies."""
    found = [
        _located(problem["loc"], problem["msg"].removeprefix("Value error, "))
        for problem in error.errors(include_url=False, include_input=False)
    ]
    more = f"; and {len(found) - most} more" if len(found) > most else ""
    return "; ".join(found[:most]) + more


def _located(place: tuple[int | str, ...], message: str) -> str:
    return ": ".join(filter(None, [".".join(map(str, place))[:80], message[:200]]))
