"""Builds a seat's view by listing what it may see. Nothing else decides what is shown."""

from functools import lru_cache
from typing import Final, NamedTuple

from core.cards import NO_CARD
from core.cities.model import terms
from core.cities.model.board import (
    CITY_NAMES,
    NODE_NAMES,
    SITES_PER_CITY,
    START,
    Board,
    Site,
)
from core.cities.model.components import Components
from core.cities.model.effects import Build, Effect, Gain, Needs
from core.cities.model.log import LogKind
from core.cities.model.state import NEUTRAL, Player, State
from core.cities.model.terms import BUILDINGS, CITIES, TUNNEL, Piece, Source
from core.cities.rules import counts, flow, rounds, solo
from core.cities.rules.construction import base_cost
from core.cities.rules.era_end import production, scoring
from core.cities.rules.era_end.production import Line
from core.cities.rules.turn import hand_limit
from core.cities.text import card_text, log_text, phrases
from core.cities.text.effect_text import effect_text, short_text
from core.cities.text.motifs import effect_motifs
from core.cities.view import decision, last_turns, previews, routes, schema, score_sheet
from core.cities.view.cards import annexed_view, card_view, metropolis_view
from core.log import all_entries
from core.seats import NOBODY
from core.text.english import capital, number


def view(state: State, seat: int | None) -> schema.CitiesView:
    components, players = state.components, state.players
    top = () if state.digging() else state.specials[:1]
    turns = last_turns.by_seat(state)
    return schema.CitiesView(
        game="cities",
        seat=seat,
        waiting=flow.waiting(state),
        scores=scoring.scores(state),
        over=state.phase is terms.Phase.OVER,
        winners=scoring.winners(state),
        phase=state.phase,
        era=state.era(),
        round=state.round,
        era_ends=list(terms.ERA_ENDS),
        turns_left=[rounds.turns_left(state, other) for other in range(len(players))],
        order=list(state.order),
        next_order=list(rounds.next_order(state)),
        track=[_track_space(state, position) for position in range(terms.TRACK_END + 1)],
        slots=[
            _slot(state, slot, seat)
            for slot in (*components.side(len(players)), components.open_slot)
        ],
        cloning=len(players) == terms.CLONING_PLAYERS and state.cloner == NOBODY,
        players=[_player(state, other, turns.get(other)) for other in range(len(players))],
        hand=[] if seat is None else [card_view(components, c) for c in players[seat].hand],
        played_card=None if state.card == NO_CARD else card_view(components, state.card),
        played_slot=None if state.slot == NOBODY else components.slots[state.slot].name,
        face_up_specials=[card_view(components, card) for card in state.face_up],
        top_special=card_view(components, top[0]) if top else None,
        discards=[card_view(components, card) for card in state.discards],
        contracts=_contracts(state),
        supply=schema.Supply(
            ordinary_domes=state.supply[Piece.CITY],
            symbiotic_domes=state.supply[Piece.SYMBIOTIC],
            tunnels=state.supply[TUNNEL],
            deck=len(state.deck),
            biodome=state.biodome,
        ),
        goal=_SOLO_GOAL if len(players) == 1 else None,
        reports=_reports(state),
        routes={} if seat is None else routes.of(state, players[seat]),
        decision=None if seat is None else decision.build(state, seat),
        turn=state.turn,
        last_mover=next(iter(turns), None),
        score_sheet=score_sheet.rows(state),
        extra_block=_blocks_next_round(state) and not players[0].track,
    )


def _blocks_next_round(state: State) -> bool:
    return len(state.players) == 1 and state.round < terms.ROUNDS and not state.producing()


_SOLO_GOAL: Final = schema.SoloGoal(cities=terms.SOLO_CITIES, points=terms.SOLO_POINTS)


def _track_space(state: State, position: int) -> schema.TrackSpace:
    bonus = terms.TRACK_BONUSES[position]
    return schema.TrackSpace(
        name=log_text.track_name(position),
        bonus=phrases.goods_text(bonus) if any(bonus) else "",
        seats=[seat for seat in rounds.next_order(state) if state.players[seat].track == position],
    )


def _slot_note(state: State, effect: Effect, seat: int | None) -> str:
    nodes = [effect.find(node) for node in range(effect.end)]
    if any(isinstance(node, Gain) and node.steps for node in nodes):
        return "Steps on the Federation track give small bonuses, and set the next round's order."
    player = state.players[seat or 0].copy()
    if seat is None:
        player.permanents = ()
    builds = [(node, piece) for node in nodes if isinstance(node, Build) for piece in node.pieces]
    costs = {piece: base_cost(state, player, node, piece) for node, piece in builds}
    return f"Costs. {phrases.costs_text(costs)}" if costs else ""


@lru_cache(maxsize=256)
def _slot_face(effect: Effect) -> tuple[str, str, list[str]]:
    return capital(effect_text(effect)), capital(short_text(effect)), effect_motifs(effect)


def _slot(state: State, index: int, seat: int | None) -> schema.SlotView:
    slot, holder = state.components.slots[index], state.holders[index]
    text, short, motifs = _slot_face(slot.effect)
    return schema.SlotView(
        name=slot.name,
        colour=slot.colour,
        text=text,
        short=short,
        note=_slot_note(state, slot.effect, seat),
        holder=holder if holder >= 0 else None,
        blocked=holder == NEUTRAL,
        motifs=motifs,
        blocked_next=_blocks_next_round(state) and index in solo.blocked_in(state, state.round + 1),
    )


@lru_cache(maxsize=4096)
def _item(components: Components, line: Line) -> schema.Item:
    return schema.Item(
        label=capital(log_text.cause_name(components, line.cause, line.things)),
        change=previews.stock_view(line.goods),
        hunger=line.cause.source is Source.HUNGER,
    )


def _player(state: State, seat: int, last_turn: schema.TurnView | None) -> schema.PlayerView:
    components, player = state.components, state.players[seat]
    outlook = production.outlook(state, seat)
    floor = _Floor(
        player.board,
        tuple(player.built),
        tuple(player.upgraded),
        player.connected(),
        player.biodome,
    )
    cities, tunnels = _sea_floor(floor)
    reached = player.network.metropolises
    return schema.PlayerView(
        stock=previews.stock_view(tuple(player.stock)),
        hand_size=len(player.hand),
        hand_limit=hand_limit(components, player),
        track=player.track,
        cards=[
            card_view(components, card, used=card in player.used)
            for card in player.claimed() + player.kept
        ],
        board=player.board.name,
        cities=cities,
        tunnels=tunnels,
        metropolises=[
            metropolis_view(components.metropolises[tile], place, bool(reached >> place & 1))
            for place, tile in enumerate(player.metropolises)
        ],
        annexed=[annexed_view(components, tile) for tile in player.annexed],
        connected_cities=player.connected().bit_count(),
        forecast=[
            _item(components, line) for line in outlook or production.forecast(components, player)
        ],
        final_score=previews.final_score(state, player, outlook),
        last_turn=last_turn,
    )


class _Floor(NamedTuple):
    """All that the view of a sea floor depends on."""

    board: Board
    built: tuple[int, ...]
    upgraded: tuple[int, ...]
    connected: int
    biodome: bool


# A move changes one site at most, and these are most of a view's cost, so they are memoised.
@lru_cache(maxsize=512)
def _sea_floor(floor: _Floor) -> tuple[list[schema.CityView], list[schema.TunnelView]]:
    tunnels = [
        _tunnel(_site(floor, (Piece.TUNNEL,), site), (NODE_NAMES[a], NODE_NAMES[b]))
        for site, (a, b) in enumerate(floor.board.layout.links)
    ]
    return [_city(floor, site) for site in range(len(CITY_NAMES))], tunnels


@lru_cache(maxsize=2048)
def _tunnel(site: schema.SiteView, ends: tuple[str, str]) -> schema.TunnelView:
    return schema.TunnelView(**dict(site), ends=ends)


@lru_cache(maxsize=4096)
def _site_view(site: Site, piece: Piece | None, upgraded: bool) -> schema.SiteView:
    return schema.SiteView(
        name=site.name,
        piece=None if piece is None else schema.PIECE_NAMES[piece],
        upgraded=upgraded,
        bonus=site.bonus is not None,
        surcharge=any(site.surcharge),
        factor=site.factor,
        note=phrases.site_text(site),
        gives=phrases.short_gain_text(site.bonus) if site.bonus else "",
        costs=phrases.short_goods_text(site.surcharge),
        produces=phrases.short_goods_text(site.produces),
        closed=site.closed,
    )


def _site(floor: _Floor, pieces: tuple[Piece, ...], index: int) -> schema.SiteView:
    piece = next((piece for piece in pieces if floor.built[piece] >> index & 1), None)
    upgraded = piece is not None and bool(floor.upgraded[piece] >> index & 1)
    return _site_view(floor.board.sites[pieces[0]].each[index], piece, upgraded)


def _city(floor: _Floor, index: int) -> schema.CityView:
    site = dict(_site(floor, CITIES, index))
    if index == START and floor.biodome:
        site["piece"] = "biodome"
    around = range(index * SITES_PER_CITY, (index + 1) * SITES_PER_CITY)
    return schema.CityView(
        **site,
        connected=bool(floor.connected >> index & 1),
        buildings=[_site(floor, BUILDINGS, spot) for spot in around],
    )


def _contracts(state: State) -> list[schema.ContractView]:
    holders: dict[int, int | None] = dict.fromkeys(state.contracts)
    for seat, player in enumerate(state.players):
        holders |= dict.fromkeys(player.contracts, seat)
    shown = []
    for index, holder in sorted(holders.items()):
        contract = state.components.contracts[index]
        shown.append(
            schema.ContractView(
                name=contract.name,
                text=card_text.contract_text(contract),
                holder=holder,
                reward=short_text(contract.reward),
                progress=[_progress(state, player, contract.needs) for player in state.players],
                flavour=contract.flavour,
            )
        )
    return shown


def _progress(state: State, player: Player, needs: Needs) -> str:
    return ", ".join(
        f"{min(least, counts.count(state.components, player, what))} of "
        + number(least, phrases.COUNT_NAMES[what]).replace("connected ", "")
        for what, least in needs
    )


def _reports(state: State) -> list[schema.Report]:
    reports: list[schema.Report] = []
    for entry in all_entries(state.log):
        if entry.what is LogKind.TALLY:
            line = Line(entry.cause, entry.details[0], entry.goods)
            reports[-1].items[entry.seat].append(_item(state.components, line))
        elif entry.what is LogKind.PRODUCTION or entry.what is LogKind.FINAL_SCORING:
            title, final = log_text.text(state, entry), entry.what is LogKind.FINAL_SCORING
            reports.append(
                schema.Report(title=title, final=final, items=[[] for _ in state.players])
            )
    return reports[:-1] if state.producing() else reports
