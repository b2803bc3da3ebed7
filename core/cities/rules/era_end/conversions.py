"""The parts of production that convert, replace or choose a yield."""

from collections.abc import Sequence

from core.cities.model.components import Components
from core.cities.model.effects import Effect, Either, If, Replace, Trade
from core.cities.model.moves import DONE, Verb, encode
from core.cities.model.state import Player, State
from core.cities.model.terms import Cause, Goods, plus, times
from core.cities.rules import counts, gains

Made = Sequence[tuple[int, int]]  # conversions, each by its place among the player's, and an amount


class Conversion:
    """A `Trade`, a `Replace` or an `Either` in the production of a card or tile."""

    def __init__(self, cause: Cause, effect: Effect) -> None:
        self.cause = cause
        self.effect = effect


def producers(components: Components, player: Player) -> list[tuple[Cause, Effect]]:
    """The player's cards and tiles that act in production."""
    found = [(components.cards[i].cause, components.cards[i].effect) for i in player.producers]
    for index in player.connected_metropolises():
        tile = components.metropolises[index]
        if tile.production:
            found.append((tile.cause, tile.production))
    return found


def of(components: Components, player: Player) -> list[Conversion]:
    """Those whose conditions the player meets. The list stays the same throughout a production."""
    found: list[Conversion] = []
    for cause, effect in producers(components, player):
        _collect(components, player, cause, effect, found)
    return found


def _collect(
    components: Components, player: Player, cause: Cause, effect: Effect, found: list[Conversion]
) -> None:
    if isinstance(effect, (Trade, Either)):
        found.append(Conversion(cause, effect))
    elif not isinstance(effect, If) or counts.meets(components, player, effect.needs):
        for part in effect.inside():
            _collect(components, player, cause, part, found)


def change(components: Components, player: Player, effect: Effect, amount: int) -> Goods:
    """What so many conversions, or the side with this index, do to the player's stock."""
    if isinstance(effect, Trade):
        return plus(times(effect.price, -amount), times(effect.reward.goods, amount))
    return counts.payout(components, player, effect.inside()[amount])


def _replaceable(player: Player, effect: Replace, conversions: list[Conversion], made: Made) -> int:
    """Each yield can be replaced once. A site that multiplies has several."""
    left = player.board.sites[effect.piece].weight(player.working_sites(effect.piece))
    for place, amount in made:
        earlier = conversions[place].effect
        if isinstance(earlier, Replace) and earlier.piece is effect.piece:
            left -= amount
    return min(left, effect.times)


def forced(player: Player, conversions: list[Conversion]) -> list[tuple[int, int]]:
    """The replacements that leave the player no choice, the oldest card's first."""
    made: list[tuple[int, int]] = []
    for place, conversion in enumerate(conversions):
        effect = conversion.effect
        if isinstance(effect, Replace) and effect.forced:
            made.append((place, _replaceable(player, effect, conversions, made)))
    return made


def moves(state: State) -> list[int]:
    """Sides are chosen first, one `Either` at a time, since a gain can only help what follows."""
    components, player = state.components, state.player()
    conversions, done = of(components, player), [place for place, _ in state.conversions]
    trades = []
    for place, conversion in enumerate(conversions):
        effect = conversion.effect
        if place in done:
            continue
        if isinstance(effect, Trade):
            most = effect.times
            if isinstance(effect, Replace):
                most = _replaceable(player, effect, conversions, state.conversions)
            most = gains.affordable(player, effect.price, most)
            trades += [encode(Verb.YIELD, place, amount) for amount in range(most, 0, -1)]
        elif sides := _paying_sides(components, player, effect):
            return [encode(Verb.YIELD, place, side) for side in sides]
    return [*trades, DONE] if trades else []


def _paying_sides(components: Components, player: Player, effect: Effect) -> list[int]:
    sides = enumerate(effect.inside())
    return [index for index, side in sides if any(counts.payout(components, player, side))]
