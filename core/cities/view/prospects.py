"""Words what a seat can expect, from games that were played on for it.

Each of those futures is the position before each production that is still to come.
"""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence

from core.cities.model.effects import Effect, Trade
from core.cities.model.state import Player, State
from core.cities.model.terms import ERA_ENDS, PIECES, Goods, Kind, times
from core.cities.rules import counts
from core.cities.text.phrases import PIECE_NAMES, card_name, goods_text
from core.contrast import Futures
from core.text.english import listed, so_many

_MOST_TRADES = 6  # a card that allows more has no limit that a player would meet


def productions(state: State) -> str:
    """When something that produces from now on will do so."""
    left = len(ERA_ENDS) - state.era() + 1 - int(state.producing())
    return f"in each of {left} productions" if left > 1 else "in the last production"


def likely_yield(state: State, seat: int, index: int, futures: Futures[State]) -> str:
    """Of a production or end-scoring card, on the boards that the seat is likely to have."""
    card = state.components.cards[index]
    if card.kind not in (Kind.PRODUCTION, Kind.SCORING):
        return ""
    producing = card.kind is Kind.PRODUCTION
    when = productions(state) if producing else "at the end"
    if trade := _trade_in(card.effect):
        most = trade.times if trade.times <= _MOST_TRADES else 1
        reward, price = (
            goods_text(times(each, most)) for each in (trade.reward.goods, trade.price)
        )
        return f"{'up to ' if most > 1 else ''}{reward} for {price} {when}"
    later = [each for future in futures() for each in (future if producing else future[-1:])]
    payouts = [
        counts.payout(state.components, each.players[seat], card.effect)
        for each in later or [state]
    ]
    mean: Goods = tuple(round(statistics.fmean(amounts)) for amounts in zip(*payouts, strict=True))
    if not any(mean):
        return ""
    if len({*payouts, counts.payout(state.components, state.players[seat], card.effect)}) == 1:
        return f"{goods_text(mean)} {when}"
    return f"about {goods_text(mean)} {when}, on your likely board"


def _trade_in(effect: Effect) -> Trade | None:
    if isinstance(effect, Trade):
        return effect
    return next(filter(None, map(_trade_in, effect.inside())), None)


def plan(state: State, seat: int, futures: Futures[State]) -> str:
    """What the seat does up to the next production, in most of the futures."""
    now, ends = state.players[seat], [future[0].players[seat] for future in futures() if future]
    if not ends:
        return ""
    steps = []
    built = [so_many(n, PIECE_NAMES[p]) for p in PIECES if (n := _usually_more(now, ends, p))]
    steps += [f"build {listed(built)}"] if built else []
    upgrades = statistics.median_low(_upgrades(end) - _upgrades(now) for end in ends)
    steps += [f"make {so_many(upgrades, ('upgrade', 'upgrades'))}"] if upgrades > 0 else []
    tiles = _mostly(
        [{*end.connected_metropolises()} - {*now.connected_metropolises()} for end in ends]
    )
    names = [state.components.metropolises[tile].name for tile in tiles]
    steps += [f"connect {listed(names)}"] if names else []
    known = {*now.hand, *state.face_up, *state.specials[:1]}
    played = _mostly([known & {*end.claimed(), *end.kept} for end in ends])
    names = [card_name(state.components.cards[card]) for card in played]
    steps += [f"play {listed(names)}"] if names else []
    last_round = next(future[0].round for future in futures() if future)
    return f"By the end of round {last_round}: {'; '.join(steps)}." if steps else ""


def _usually_more(now: Player, ends: Sequence[Player], piece: int) -> int:
    return statistics.median_low((end.built[piece] & ~now.built[piece]).bit_count() for end in ends)


def _upgrades(player: Player) -> int:
    return sum(sites.bit_count() for sites in player.upgraded)


def _mostly(sets: Sequence[Iterable[int]]) -> list[int]:
    """What is in more than half of them."""
    found = Counter(each for members in sets for each in members)
    return sorted(each for each, count in found.items() if 2 * count > len(sets))
