"""Where pieces may go, what they cost, and what building and upgrading them sets off."""

from typing import Final

from core.cities.model.board import (
    BUILDING_SITES,
    CITY_NAMES,
    EXPANSION_SITES,
    SITES_PER_CITY,
    START,
    members,
)
from core.cities.model.effects import Build
from core.cities.model.log import LogKind
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    BIOMATTER,
    CITY,
    COSTS,
    CREDITS,
    KELP,
    NOTHING,
    SCIENCE,
    STEELPLAST,
    SYMBIOTIC,
    TUNNEL,
    UPGRADE_PRICE,
    Cause,
    Goods,
    Occasion,
    Source,
    goods,
    plus,
    times,
)
from core.cities.rules import gains, triggers

_SITE: Final = Cause(Source.SITE)
_WITHOUT_UPGRADE: Final = times(UPGRADE_PRICE, -1)
_FIRST_SITES: Final = EXPANSION_SITES >> SITES_PER_CITY - 1
_BEFORE_A_SLOT: Final = (Occasion.SLOT, Occasion.TURN, Occasion.MISMATCH)


def in_supply(state: State, piece: int) -> bool:
    return piece >= len(state.supply) or state.supply[piece] > 0


def open_sites(player: Player, piece: int, expansion: bool = False) -> int:
    """The empty sites where the rules let this piece go, whatever it costs."""
    if piece == TUNNEL:
        return player.network.frontier
    cities = player.cities()
    within_reach = player.board.within_reach[cities]
    if piece < TUNNEL:
        return within_reach & ~cities
    sites = BUILDING_SITES[within_reach] & ~(player.buildings() | player.board.sites[piece].closed)
    return sites & EXPANSION_SITES if expansion else sites & ~EXPANSION_SITES


def _distinct(sites: int, marked: int) -> int:
    """Of the unmarked building sites at one city, which are all alike, keep only the first."""
    plain = sites & ~marked
    first, second = plain & _FIRST_SITES, plain & _FIRST_SITES << 1
    up_to_third = first << 2 | second << 1 | plain & _FIRST_SITES << 2
    later = first << 1 | first << 2 | second << 1 | up_to_third << 1
    return sites & ~(plain & later)


def base_cost(state: State, player: Player, effect: Build, piece: int) -> Goods:
    """The cost on a site with no surcharge."""
    if effect.free:
        return NOTHING
    cost, discount = COSTS[piece] if effect.price is None else effect.price, effect.discount
    for index in player.permanents:
        ability = state.components.cards[index].ability
        if ability.occasion is None and piece in ability.pieces:
            discount = plus(discount, ability.discount)
    if discount is not NOTHING:
        cost = _discounted(cost, discount)
    return plus(cost, UPGRADE_PRICE) if effect.charges_upgrade() else cost


def _discounted(cost: Goods, discount: Goods) -> Goods:
    return goods(
        max(0, cost[CREDITS] - discount[CREDITS]), max(0, cost[KELP] - discount[KELP]),
        max(0, cost[STEELPLAST] - discount[STEELPLAST]), max(0, cost[SCIENCE] - discount[SCIENCE]),
        max(0, cost[BIOMATTER] - discount[BIOMATTER]),
    )  # fmt: skip


def cost_at(state: State, player: Player, effect: Build, piece: int, site: int) -> Goods:
    surcharge = player.board.sites[piece].each[site].surcharge
    return plus(base_cost(state, player, effect, piece), surcharge)


def can_pay(player: Player, cost: Goods) -> bool:
    """Whether a building cost can be met, with biomatter for missing kelp and steelplast."""
    stock = player.stock
    missing = max(0, cost[KELP] - stock[KELP]) + max(0, cost[STEELPLAST] - stock[STEELPLAST])
    return (
        stock[CREDITS] >= cost[CREDITS]
        and stock[SCIENCE] >= cost[SCIENCE]
        and stock[BIOMATTER] >= cost[BIOMATTER] + missing
    )


def buildable(state: State, player: Player, effect: Build, piece: int) -> int:
    """The sites where the player can put this piece with this effect, and pay for it all now."""
    return _payable_sites(state, player, effect, piece, base_cost(state, player, effect, piece))


def _payable_sites(state: State, player: Player, effect: Build, piece: int, base: Goods) -> int:
    if not in_supply(state, piece) or not can_pay(player, base):
        return 0
    sites = open_sites(player, piece, effect.expansion)
    on_board = player.board.sites[piece]
    if dear := sites & on_board.surcharged:
        for site in members(dear):
            if not can_pay(player, plus(base, on_board.each[site].surcharge)):
                sites ^= 1 << site
    return _distinct(sites, on_board.marked) if piece > TUNNEL else sites


def owes_upgrade(state: State, effect: Build, piece: int, site: int) -> bool:
    """Whether the active player lacks the science for "build and upgrade", and must earn it."""
    if not effect.charges_upgrade():
        return False
    player = state.player()
    return player.stock[SCIENCE] < cost_at(state, player, effect, piece, site)[SCIENCE]


def cost_up_front(state: State, effect: Build, piece: int, site: int) -> Goods:
    cost = cost_at(state, state.player(), effect, piece, site)
    return plus(cost, _WITHOUT_UPGRADE) if owes_upgrade(state, effect, piece, site) else cost


def may_earn_upgrade(state: State, effect: Build, piece: int) -> int:
    """The sites where the piece alone can be paid for, and building it may earn science.

    This is only a quick first test. `dead_ends` plays each site ahead to be sure.
    """
    player = state.player()
    on_board = player.board.sites[piece]
    base = plus(base_cost(state, player, effect, piece), _WITHOUT_UPGRADE)
    sites = _payable_sites(state, player, effect, piece, base)
    if not sites or _a_card_may_earn_science(state, piece):
        return sites
    found = 0
    for site in members(sites):
        bonus = on_board.each[site].bonus
        if (bonus is not None and bonus.goods[SCIENCE] > 0) or (
            piece == TUNNEL and _ends_at_a_metropolis(player, site)
        ):
            found |= 1 << site
    return found


def _a_card_may_earn_science(state: State, piece: int) -> bool:
    for index in state.player().permanents:
        card = state.components.cards[index]
        occasion = card.ability.occasion
        if occasion is None or occasion in _BEFORE_A_SLOT or not card.effect.may_earn_science:
            continue
        if occasion is not Occasion.BUILD or piece in card.ability.pieces:
            return True
    return False


def _ends_at_a_metropolis(player: Player, tunnel: int) -> bool:
    return max(player.board.layout.links[tunnel]) >= len(CITY_NAMES)


def substitute(cost: Goods, for_kelp: int, for_steelplast: int) -> Goods:
    """The cost with biomatter in place of some kelp and steelplast."""
    if not for_kelp and not for_steelplast:
        return cost
    swap = goods(kelp=-for_kelp, steelplast=-for_steelplast, biomatter=for_kelp + for_steelplast)
    return plus(cost, swap)


def substitutions(player: Player, cost: Goods) -> list[tuple[int, int]]:
    """Each way to pay, as biomatter for kelp and for steelplast, the thriftiest first."""
    stock = player.stock
    spare = stock[BIOMATTER] - cost[BIOMATTER]
    least_kelp = max(0, cost[KELP] - stock[KELP])
    least_steelplast = max(0, cost[STEELPLAST] - stock[STEELPLAST])
    ways = []
    for both in range(least_kelp + least_steelplast, min(spare, cost[KELP] + cost[STEELPLAST]) + 1):
        for kelp in range(least_kelp, cost[KELP] + 1):
            if least_steelplast <= both - kelp <= cost[STEELPLAST]:
                ways.append((kelp, both - kelp))
    return ways


def build(state: State, effect: Build, piece: int, site: int, paid: Goods, cause: Cause) -> None:
    player = state.player()
    cities, metropolises = player.connected(), player.network.metropolises
    upgrade_is_paid = effect.upgraded and not owes_upgrade(state, effect, piece, site)
    gains.add(player, paid, -1)
    player.built[piece] |= 1 << site
    if piece <= TUNNEL:
        state.supply[piece] -= 1
    if piece == TUNNEL:
        player.network = player.board.layout.network(player.built[TUNNEL])
    state.add_log(LogKind.BUILD, piece, site, cause=cause, goods=paid)

    # What is put on the stack last resolves first.
    for place in members(player.network.metropolises & ~metropolises):
        state.add_log(LogKind.CONNECT_METROPOLIS, player.metropolises[place])
        _connect_metropolis(state, player.metropolises[place])
    for city in members(player.connected() & ~cities):
        state.add_log(LogKind.CONNECT_CITY, city)
        triggers.on(state, Occasion.CONNECT_CITY)
    if upgrade_is_paid:
        upgrade(state, piece, site, NOTHING, cause)
    triggers.on_build(state, piece, site)
    if bonus := player.board.sites[piece].each[site].bonus:
        gains.gain(state, bonus, _SITE)


def _connect_metropolis(state: State, index: int) -> None:
    triggers.on(state, Occasion.CONNECT_METROPOLIS)
    tile = state.components.metropolises[index]
    if tile.connect:
        state.stack.append(Frame(Step.TRIGGER, tile.cause, tile.connect))


def spare_metropolises(state: State) -> list[int]:
    """The blue tiles that nobody has."""
    held = [tile for player in state.players for tile in player.metropolises + player.annexed]
    tiles = enumerate(state.components.metropolises)
    return [index for index, tile in tiles if tile.scoring is None and index not in held]


def annex(state: State, index: int, cause: Cause) -> None:
    state.player().annexed += (index,)
    state.add_log(LogKind.ANNEX, index, cause=cause)
    _connect_metropolis(state, index)


def ordinary_domes(player: Player) -> int:
    """The sites of the cities that could be made symbiotic. The biodome can't."""
    return player.built[CITY] & ~(1 << START) if player.biodome else player.built[CITY]


def swap_dome(state: State, site: int, old: int, new: int) -> None:
    """The old dome goes back to the supply."""
    built = state.player().built
    built[old] &= ~(1 << site)
    built[new] |= 1 << site
    state.supply[old] += 1


def make_symbiotic(state: State, site: int, price: Goods, cause: Cause) -> None:
    gains.add(state.player(), price, -1)
    state.supply[SYMBIOTIC] -= 1
    swap_dome(state, site, CITY, SYMBIOTIC)
    state.add_log(LogKind.SYMBIOTIC, site, cause=cause, goods=price)


def upgradable(player: Player, piece: int) -> int:
    return player.built[piece] & ~player.upgraded[piece]


def distinct_upgrades(player: Player, piece: int) -> int:
    """What can be upgraded, with only one of several like buildings at a city."""
    sites = upgradable(player, piece)
    return _distinct(sites, player.board.sites[piece].multiplying) if piece > TUNNEL else sites


def upgrade(state: State, piece: int, site: int, price: Goods, cause: Cause) -> None:
    player = state.player()
    gains.add(player, price, -1)
    player.upgraded[piece] |= 1 << site
    state.add_log(LogKind.UPGRADE, piece, site, cause=cause, goods=price)
    triggers.on_upgrade(state, piece, site)
