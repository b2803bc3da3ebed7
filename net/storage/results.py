"""Works out each person's result of a game, and posts it in the seating for them to collect."""

import datetime

from core import Game
from net.protocol import Result
from net.storage.content import deals, tried_deals
from net.storage.seating.seats import Seating


def result_of(
    seating: Seating, game: Game, index: int, ended: datetime.datetime | None = None
) -> Result:
    """For the person who has this seat, as things stand."""
    setup, seat, over = seating.setup, seating.seats[index], not game.waiting()
    first_daily = setup.day is not None and not tried_deals.begun_again(setup)
    first_try = setup.first_try if setup.contest else first_daily
    return Result(
        table=seating.id,
        game=game.name,
        seat=index,
        ended=ended and ended.astimezone(),
        names=[str(each.name) for each in seating.seats],
        bots=[None if each.key else each.level for each in seating.seats],
        people_left=[other for other, each in enumerate(seating.seats) if each.given_up],
        scores=game.scores(),
        winners=game.winners(),
        gave_up=False,
        branched=seating.branched,
        taken_back=seating.taken_back,
        hinted=seat.hinted,
        played_by_others=seat.played_by_others,
        known_deal=setup.seed is not None and not first_try,
        challenge=setup.challenge.name if setup.challenge else "",
        medal=medal(seating, game, index) if over else "",
        day=setup.day,
        deal=deals.code(seating, game, index) if over else "",
    )


def medal(seating: Seating, game: Game, index: int) -> str:
    challenge, seat = seating.setup.challenge, seating.seats[index]
    helped = seat.hinted or seating.taken_back or seat.played_by_others
    return challenge.medal(game, index) if challenge and seat.key and not helped else ""


def given_up(seating: Seating, game: Game, index: int) -> Result:
    """The result of a seat whose person gives the game up now."""
    result = result_of(seating, game, index, datetime.datetime.now())
    return result.model_copy(update={"gave_up": True})


def post(seating: Seating, key: str, result: Result) -> None:
    """Keep a result for its person to collect. A person's first result of a game stands."""
    if key not in seating.results:
        seating.results[key] = result
        seating.uncollected.append(key)


def post_all(seating: Seating, game: Game, ended: datetime.datetime) -> None:
    """The game is over: post a result for everyone who has played in it."""
    for key in seating.people:
        index = seating.seat_of(key)
        if index is not None and seating.seats[index].gets_result:
            post(seating, key, result_of(seating, game, index, ended))
    for former in (each for each in seating.former_players if each.gets_result):
        result = result_of(seating, game, former.seat, ended)
        result.names[former.seat], result.played_by_others = former.name, True
        post(seating, former.key, result)
