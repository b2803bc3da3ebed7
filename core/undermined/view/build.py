"""Builds a seat's view by listing what it may see. Nothing else decides what is shown."""

from functools import lru_cache

from core.cards import NO_CARD
from core.seats import NOBODY
from core.text.english import capital
from core.undermined.model.components import Components
from core.undermined.model.state import Roll, State, Step
from core.undermined.model.terms import Trait
from core.undermined.rules import ending, flow, gear, mining, odds, turn
from core.undermined.text import card_text
from core.undermined.text.motifs import card_motif
from core.undermined.view import decision, moments, schema


def reacting(state: State) -> bool:
    """Whether the table waits for Events. From whom is a secret."""
    return bool(state.stack) and state.stack[-1].step is Step.REACT


def view(state: State, seat: int | None) -> schema.UnderminedView:
    own = None if seat is None else state.players[seat]
    return schema.UnderminedView(
        game="undermined",
        seat=seat,
        waiting=[other for other in flow.waiting(state) if other == seat or not reacting(state)],
        scores=ending.scores(state),
        over=state.over,
        winners=ending.winners(state),
        target=state.target,
        turn=state.turn,
        active=state.active,
        reacting=reacting(state),
        moment=moments.view(state, seat) if reacting(state) else None,
        hardness=state.hardness(),
        shop=[None if card == NO_CARD else _card(state, card, seat) for card in state.shop],
        players=[_player(state, other, seat) for other in range(len(state.players))],
        hand=[_card(state, card) for card in own.hand] if own else [],
        muted=own is not None and own.muted,
        tool=None if state.tool == NO_CARD or mining.rolled(state) else state.tool,
        odds=[] if mining.rolled(state) else _odds(state),
        roll=_roll(state, state.roll) if state.roll else None,
        promises=[
            schema.PromiseView(
                by=p.by, to=p.to, kind=p.what.name.lower(), text=card_text.promise_text(p)
            )
            for p in state.promises
        ],
        piles=_piles(state),
        decision=None if seat is None else decision.build(state, seat),
        signals=[] if seat is None else decision.signals(state, seat),
        interruption=None if seat is None else decision.interruption(state, seat),
    )


def _card(state: State, card: int, buyer: int | None = None) -> schema.CardView:
    components = state.components
    if item := components.items.get(card):
        price = item.price if buyer is None else gear.price(state, buyer, card)
        return _card_face(components, card, price, state.uses.get(card, item.uses))
    in_force = any(card in player.ongoing for player in state.players)
    return _card_face(components, card, in_force=in_force)


@lru_cache(maxsize=2048)
def _card_face(
    components: Components, card: int, price: int = 0, uses: int = 0, in_force: bool = False
) -> schema.CardView:
    name, text = components.names[card], card_text.card_text(components, card)
    motif, flavour = card_motif(components, card), components.flavours[card]
    if item := components.items.get(card):
        return schema.CardView(
            number=card,
            name=name,
            kind=card_text.ITEM_KINDS[item.kind],
            text=text,
            in_full="" if (in_full := card_text.item_text(item, True)) == text else in_full,
            price=price,
            points=item.points,
            uses=uses,
            motif=motif,
            flavour=flavour,
        )
    if find := components.treasures.get(card):
        return schema.CardView(
            number=card,
            name=name,
            kind="treasure",
            text=text,
            price=find.value,
            points=find.points,
            motif=motif,
            flavour=flavour,
        )
    if event := components.events.get(card):
        moment = "" if in_force else card_text.moment_text(event)
        text = capital(card_text.lasting_text(event)) if in_force else text
        return schema.CardView(
            number=card,
            name=name,
            kind="event",
            text=text,
            moment=moment,
            motif=motif,
            flavour=flavour,
        )
    return schema.CardView(
        number=card, name=name, kind="peril", text=text, motif=motif, flavour=flavour
    )


def _player(state: State, seat: int, reader: int | None) -> schema.PlayerView:
    player, offer = state.players[seat], turn.offer_from(state, seat)
    return schema.PlayerView(
        dollars=player.dollars,
        items=[_card(state, card) for card in player.items],
        item_limit=gear.limit(state, seat),
        treasures=[_card(state, card) for card in player.treasures],
        ongoing=[_card(state, card) for card in player.ongoing],
        hand_size=len(player.hand),
        kept=player.kept,
        broken=player.broken,
        offer=offer and card_text.side_text(state.components, offer, state.active, offer.items),
        offer_label=card_text.price_label(state.components, offer, state.active, reader)
        if offer
        else "",
        helping=seat in state.helpers,
        knock=None if player.knock == NOBODY else player.knock,
    )


def _odds(state: State) -> list[schema.Odds]:
    shunned = gear.total(state, state.active, Trait.SHUNNED)
    most_helpers = len(state.helpers) if shunned else len(state.players) - 1
    return [
        schema.Odds(
            item=card,
            dice=mining.dice(state, card),
            bonus=mining.bonus(state, card),
            chances=[
                odds.chance(state, card, helpers).as_integer_ratio()
                for helpers in range(1 if mining.explosive(state, card) else 1 + most_helpers)
            ],
        )
        for card in state.miner().items
        if state.components.items[card].mines
    ]


def _roll(state: State, roll: Roll) -> schema.RollView:
    return schema.RollView(
        turn=roll.turn,
        miner=roll.miner,
        tool=card_text.card_name(state.components, roll.tool),
        explosive=mining.explosive(state, roll.tool),
        hardness=roll.hardness,
        dice=list(roll.dice),
        helpers=list(roll.helpers),
        bonus=roll.bonus,
        total=roll.total(),
        settled=roll.settled,
        rocks=[
            schema.RockView(
                hardness=state.components.rocks[rock].hardness,
                dollars=state.components.rocks[rock].dollars,
                finds=[_card(state, card) for source, card in roll.finds if source == rock],
                flavour=state.components.flavours[rock],
            )
            for rock in roll.rocks
        ],
    )


def _piles(state: State) -> schema.Piles:
    rocks = state.components.rocks
    face_up = state.find_discards + state.shop_discards + state.event_discards + state.played
    return schema.Piles(
        rocks=len(state.rocks),
        shop=len(state.stock),
        finds=len(state.finds),
        events=len(state.events),
        buried=[rocks[card].hardness for card in state.rocks[len(state.rocks) - state.buried :]],
        rock_discards=[
            f"{rocks[card].hardness} ({card_text.reward_text(rocks[card])})"
            for card in state.rock_discards + state.blast
        ],
        discards=[_card(state, card) for card in face_up],
    )
