"""Words that the club's pages and its tables share."""

from core import catalog
from core.text.english import number


def days(count: int) -> str:
    return number(count, ("day", "days"))


def time_left(hours: int) -> str:
    """Such as `2 days 5 h`."""
    whole, rest = divmod(hours, 24)
    if not whole:
        return number(hours, ("hour", "hours")) if hours > 1 else "under an hour"
    return f"{days(whole)} {rest} h" if rest else days(whole)


def pace(days_a_turn: int | None) -> str:
    return f"{days(days_a_turn)} a turn" if days_a_turn else "live"


def title_of(game: str) -> str:
    """A later host may have a game that this version lacks."""
    return catalog.game_info(game).short_title if game in catalog.GAMES else "Another game"


def points(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
