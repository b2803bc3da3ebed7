"""Finished reviews, in `reviews/` in the data folder. One that is lost is just made again."""

from contextlib import suppress
from pathlib import Path

from ai.coach.review import Review
from net.storage.paths import data_dir, replace_file


def _path(table: str, seat: int) -> Path:
    return data_dir() / "reviews" / f"{Path(table).name}-{seat}.json"


def stored(table: str, seat: int) -> Review | None:
    with suppress(OSError, ValueError):
        found = Review.model_validate_json(_path(table, seat).read_bytes())
        return found if found.format == Review().format else None
    return None


def store(table: str, seat: int, review: Review) -> None:
    with suppress(OSError):
        replace_file(_path(table, seat), review.model_dump_json().encode())
