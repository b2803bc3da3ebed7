"""What a finished game leaves behind: the tally, the awards, and the seats for a rematch."""

import core
from core import awards, catalog
from net.protocol import SEAT_CHANGE, AwardInfo, TallyRow
from net.storage.seating.seats import Reservation, Seat, Seating


def tally(seating: Seating, game: core.Game | None) -> list[TallyRow]:
    """The results of the games before this one, and of this one once it is over. The best first."""
    if game is None or game.waiting():
        return seating.tally
    rows = {row.name: row.model_copy() for row in seating.tally}
    for index, (seat, score) in enumerate(zip(seating.seats, game.scores(), strict=True)):
        row = rows.setdefault(str(seat.name), TallyRow(name=str(seat.name)))
        row.games += 1
        row.wins += index in game.winners()
        row.points += score
    return sorted(rows.values(), key=lambda row: (-row.wins, -row.points))


def awards_of(game: core.Game) -> list[AwardInfo]:
    rules = catalog.game_info(game.name).awards if game.players > 1 else ()
    return [AwardInfo(**award._asdict()) for award in awards.awards(rules, game.log(None))]


def rematch_seating(last: Seating, game: core.Game) -> Seating:
    """A lobby with the same bots in the same places, and seats for those who haven't gone home."""
    bots = [seat.level for seat in last.seats if seat.level and not seat.key]
    seating = Seating(
        setup=last.setup.for_another_game(bots),
        seats=[Seat() for _ in last.seats],
        bot_after=last.bot_after,
        chat=[
            line.model_copy(update={"places": []}) for line in last.chat if line.kind != SEAT_CHANGE
        ],
        offline=last.offline,
        seniority=last.people,
        tally=tally(last, game),
    )
    for index, seat in enumerate(last.seats):
        if seat.key is None and not seat.given_up:
            seating.seats[index] = Seat(name=seat.name, level=seat.level)
        elif seat.key is not None and seat.arrived and seat.key not in last.went_home:
            seating.seats[index].kept_for = Reservation(key=seat.key, name=str(seat.name))
    for index, seat in enumerate(last.seats):
        if seat.given_up:
            seating.seat_bot(index, str(seat.level))
    return seating
