"""What a table tells its player about the other people. Every key named here is a table's."""

from net.protocol import SeatInfo, SeatRequest, Update


def passing_news(update: Update, owning: bool) -> dict[object, str]:
    """What is worth a notice when it first appears, by what it is about."""
    table = update.table
    if table.over:
        return {}
    news: dict[object, str] = {}
    for index, seat in enumerate(table.seats):
        text = _about_oneself(seat) if index == update.seat else _about(seat, owning)
        if text:
            news[index, text] = text
    if table.hints and sum(seat.person for seat in table.seats) > 1 and update.seat is not None:
        news["hints"] = "Hints are on at this table: anyone can press h."
    if table.clock:
        news["clock", table.clock] = f"Each decision now has {table.clock:g} seconds."
    return news


def _about_oneself(seat: SeatInfo) -> str:
    if seat.timeouts and not seat.bot:
        return "Your time ran out, so the move was made for you."
    return ""


def _about(seat: SeatInfo, owning: bool) -> str:
    if seat.person and seat.bot:
        return f"A bot plays for {seat.name} until they are back."
    if seat.away:
        return f"{seat.name} is away." + (" Press * to let a bot play for them." if owning else "")
    if seat.idle:
        more = ", or * to let a bot play for them" if owning else ""
        return f"{seat.name} has not moved for a while. Press ! to nudge{more}."
    return ""


def standing_news(update: Update, to_answer: list[SeatRequest]) -> str:
    """What stays on show for as long as it holds."""
    table = update.table
    if table.over:
        verb = "watch" if update.seat is None else "join"
        return f"A rematch is open. Press n to {verb} it." if table.rematch else ""
    for request in table.requests:
        seat = table.seats[request.seat]
        if request.number == update.asked:
            judge = request.seat if seat.person and not seat.away else table.owner
            waiting = "Nobody is here to let you in yet"
            waiting = waiting if judge is None else f"{table.seats[judge].name} can let you in"
            return f"You have asked for {seat.name}'s seat. {waiting}."
        if request in to_answer:
            who = f"Someone called {request.name}" if seat.person else request.name
            whose = "your" if request.seat == update.seat else f"{seat.name}'s"
            return f"{who} asks for {whose} seat. Press > to let them in, or < to refuse."
    return ""
