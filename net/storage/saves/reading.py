"""Reads the seating in a save, checks it against the game, and fills in what older saves lack."""

from pathlib import Path

import core
from core.standing import Standing
from net.storage.paths import FINISHED, is_offline_folder
from net.storage.saves.save_file import SaveError
from net.storage.seating.seats import Seating


def read_seating(path: Path, text: str, game: core.Game | Standing) -> Seating:
    try:
        seating = Seating.model_validate_json(text)
        _check(seating, game)
    except ValueError:
        raise SaveError(path, "can't be opened: its seating is damaged") from None
    _fill_in_what_older_saves_lack(seating, path)
    seating.setup.pack = game.pack if seating.setup.pack_name else None
    return seating


def _check(seating: Seating, game: core.Game | Standing) -> None:
    if (seating.setup.game, len(seating.seats)) != (game.name, game.players):
        raise ValueError("the seats don't match the game")
    seating.setup.option_values()
    challenge = seating.setup.challenge
    if challenge and any(challenge.problems_in(game.name, None)):
        raise ValueError("the challenge doesn't match the game")
    lengths = [line.places for line in seating.chat if line.places]
    lengths += [each for span in seating.stand_ins for each in (span.starts, span.ends)]
    if any(len(each) != game.players + 1 for each in lengths):
        raise ValueError("the places in the log don't match the game")
    seats = {each.seat for each in seating.former_players}
    seats |= {each.seat for each in seating.results.values()}
    if seats - set(range(game.players)) or set(seating.uncollected) - set(seating.results):
        raise ValueError("the results don't match the game")


def _fill_in_what_older_saves_lack(seating: Seating, path: Path) -> None:
    for index, seat in enumerate(seating.seats):
        if "played_by_others" not in seat.model_fields_set:
            seat.played_by_others = any(span.seat == index for span in seating.stand_ins)
        # Where the app marked its people as ready, a client that didn't was a program.
        if "is_program" not in seat.model_fields_set and "marks_ready" in seat.model_fields_set:
            seat.is_program = seating.offline is False and bool(seat.key) and not seat.marks_ready
        for line in seating.chat:
            if "seat" not in line.model_fields_set and line.name == seat.name:
                line.seat = index
    if seating.offline is None:
        folder = path.parent.parent if path.parent.name == FINISHED else path.parent
        seating.offline = is_offline_folder(folder)
