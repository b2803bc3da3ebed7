"""Finished reviews, in `reviews/` in the data folder. One lost or damaged is made again."""

import json
from bisect import bisect_right
from contextlib import suppress
from pathlib import Path
from typing import Final

from ai.coach.judgement import FORMAT
from ai.coach.review import Review
from core import catalog
from net.storage.paths import data_dir, replace_file
from net.storage.saves import old_reviews, save_file

_SINCE_FORMAT_2: Final = {"lapses", "medal", "medals", "outcome"}


def _path(table: str, seat: int) -> Path:
    return data_dir() / "reviews" / f"{Path(table).name}-{seat}.json"


def stored(table: str, seat: int, save: Path | None = None) -> Review | None:
    """Only a whole one. It may be of an older format."""
    with suppress(OSError, ValueError, RecursionError):
        data = json.loads(_path(table, seat).read_bytes())
        if old_reviews.lacks_spans(data):
            data = old_reviews.with_marks(data, _card_names(save) if save else ())
        found = Review.model_validate(data)
        if 1 <= found.format <= FORMAT and _has_every_field(found) and found.is_whole():
            return found
    return None


def _has_every_field(review: Review) -> bool:
    parts = (review, review.course)
    missing = {f for part in parts for f in set(type(part).model_fields) - part.model_fields_set}
    return missing <= (_SINCE_FORMAT_2 if review.format == 1 else set())


def _card_names(save: Path) -> list[str]:
    try:
        game = save_file.read_contents(save).latest
    except save_file.SaveError:
        return []
    groups = catalog.game_info(game.name).card_groups(game.pack)
    return [card.name for group in groups for card in group.cards]


def fits(review: Review, save: Path, seat: int) -> bool:
    """Whether a whole review is of this game and seat. Without the save, it is all that is left."""
    try:
        _, game, moves, turns, _ = save_file.read_contents(save)
    except save_file.SaveError:
        return True
    starts = [turn.moves for turn in turns]
    steps = len(turns) + (starts[-1] < len(moves))
    return (
        (len(review.course.luck), len(review.course.rounds)) == (game.players, steps)
        and seat < game.players
        and sum(review.sources.values()) == sum(game.point_sources(seat).values())
        and all(
            0 <= each.number < len(moves)
            and moves[each.number] == (seat, each.played.move)
            and bisect_right(starts, each.number) - 1 == each.step
            for each in (*review.mistakes, *review.good_moves)
        )
    )


def store(table: str, seat: int, review: Review) -> None:
    with suppress(OSError):
        replace_file(_path(table, seat), review.model_dump_json().encode())
