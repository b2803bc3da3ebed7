"""Deals that can be shared: the deal of the day, and the code of a finished game."""

import datetime
import hashlib
import zlib
from contextlib import suppress
from typing import Final

from core import Game, catalog
from net.storage.content import deal_spelling
from net.storage.content.deal_spelling import NotACodeError
from net.storage.seating.seats import STAND_IN, Seating
from net.storage.seating.setup import TableSetup

# Raise it when the same seed and cards would deal another game, or a code's fields change.
VERSION: Final = 1
SHORT_SEED_BITS: Final = 30  # enough where nobody plays from another machine

# A code is one number. These are how many values each of its fields can have, from the lowest.
_VERSIONS, _GAMES, _SEATS, _PACKS, _SCORES, _LEVELS = 16, 4, 8, 4096, 512, 16
# A code holds a level's place in this list, so a new level goes at its end.
LEVELS_IN_CODES: Final = (
    "random",
    "greedy",
    "novice",
    "easy",
    "casual",
    "steady",
    "normal",
    "sharp",
    "tough",
    "hard",
    "strong",
    "expert",
)


def of_the_day(game: str, day: datetime.date) -> TableSetup:
    """Solo if the game allows that, and otherwise against `normal` bots."""
    info = catalog.game_info(game)
    seats = 1 if 1 in info.players else info.default_players
    digest = hashlib.sha256(f"{game} {day.isoformat()}".encode()).digest()
    seed = int.from_bytes(digest) % (1 << SHORT_SEED_BITS)
    return TableSetup(game=game, seats=seats, bots=["normal"] * (seats - 1), seed=seed, day=day)


def code(seating: Seating, game: Game, seat: int) -> str:
    """It gives a friend this seat, with bots in the others. Empty if the seed isn't known."""
    if seating.deal is None:
        return ""
    setup, values = seating.setup, seating.setup.option_values()
    others = [*seating.seats[seat + 1 :], *seating.seats[:seat]]
    fields = [
        (VERSION, _VERSIONS),
        (catalog.GAMES.index(game.name), _GAMES),
        (game.players, _SEATS),
        (seat, _SEATS),
        (bool(setup.pack_name), 2),
        (_fingerprint(game.pack), _PACKS),
        (min(game.scores()[seat], _SCORES - 1), _SCORES),
    ]
    fields += [(LEVELS_IN_CODES.index(each.level or STAND_IN), _LEVELS) for each in others]
    for option in catalog.game_info(game.name).options(game.players):
        fields.append((option.values.index(values[option.name]), len(option.values)))
    number = seating.deal % (1 << 64)
    for value, size in reversed(fields):
        number = number * size + value
    return deal_spelling.spell(number)


def setup_for(typed: str) -> TableSetup:
    """The game that a code stands for. A `ValueError` says why it can't be played."""
    number = deal_spelling.read(typed)

    def take(size: int) -> int:
        nonlocal number
        number, value = divmod(number, size)
        return value

    if take(_VERSIONS) != VERSION:
        raise ValueError("that code is from another version of Undercities, which deals otherwise")
    try:
        info, seats, seat = (
            catalog.game_info(catalog.GAMES[take(_GAMES)]),
            take(_SEATS),
            take(_SEATS),
        )
        has_pack, fingerprint, score = take(2), take(_PACKS), take(_SCORES)
        bots = [LEVELS_IN_CODES[take(_LEVELS)] for _ in range(seats - 1)]
    except IndexError:
        raise NotACodeError(typed) from None
    if seats not in info.players or seat >= seats:
        raise NotACodeError(typed)
    options = {each.name: each.values[take(len(each.values))] for each in info.options(seats)}
    setup = TableSetup(game=info.name, seats=seats, bots=bots, options=options, seed=number)
    setup = setup.model_copy(update={"first_seat": seat, "to_beat": score})
    if has_pack:
        return _with_pack(setup, fingerprint)
    if fingerprint != _fingerprint(catalog.new_game(info.name, seats, 0).pack):
        raise ValueError("that code is from another version of Undercities, with other cards")
    return setup


def _with_pack(setup: TableSetup, fingerprint: int) -> TableSetup:
    from net.storage.content import challenges  # a host does without reading packs

    for twisted in challenges.on_offer():
        same_deal = (twisted.game, twisted.challenge.seed) == (setup.game, setup.seed)
        with suppress(ValueError):  # a challenge with a problem can't be the one that was played
            if same_deal and not setup.first_seat and _fingerprint(twisted.source()) == fingerprint:
                return challenges.setup_for(twisted).model_copy(update={"to_beat": setup.to_beat})
    for pack in challenges.good_packs():
        if pack.game == setup.game and _fingerprint(pack.source) == fingerprint:
            return setup.with_pack(pack.name, pack.source)
    raise ValueError(
        "that code is for a pack or a challenge that isn't installed here, or for another version"
        " of it"
    )


def _fingerprint(pack: str) -> int:
    return zlib.crc32(pack.encode()) % _PACKS
