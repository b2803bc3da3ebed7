"""The chances of the next roll."""

from fractions import Fraction

from core.text.english import percent
from core.undermined.view.schema import Odds, UnderminedView


def odds_of(view: UnderminedView, item: int | None) -> Odds | None:
    return next((odds for odds in view.odds if odds.item == item), None)


def chance_text(odds: Odds, helpers: int = 0) -> str:
    return percent(Fraction(*odds.chances[min(helpers, len(odds.chances) - 1)]))


def helpers(view: UnderminedView) -> tuple[int, ...]:
    return tuple(seat for seat, player in enumerate(view.players) if player.helping)
