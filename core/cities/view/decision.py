"""Puts a seat's decision into words: what is asked, and what each move would do."""

from collections.abc import Callable
from typing import Any, Final

from core.cards import NO_CARD
from core.cities.model import effects
from core.cities.model.board import SITES_PER_CITY
from core.cities.model.components import Card
from core.cities.model.moves import EFFECT_VERBS, DecodedMove, Verb, decode
from core.cities.model.state import Frame, Player, State, Step
from core.cities.model.terms import (
    ACTION_LIMIT,
    CLONING_FEE,
    CREDITS,
    NOTHING,
    TUNNEL,
    Goods,
    Kind,
    Phase,
    goods,
    plus,
    times,
)
from core.cities.rules import construction, flow, gains
from core.cities.rules.era_end import conversions, production
from core.cities.rules.resolving import resolution
from core.cities.rules.resolving.effect_rules import can_invoke
from core.cities.rules.turn import hand_limit, matches
from core.cities.text import card_text, log_text, phrases, reasons, shortages
from core.cities.text.effect_text import effect_text, move_text, trade_text
from core.cities.text.phrases import card_name, goods_text, slot_name
from core.cities.view import previews
from core.cities.view.cards import card_view
from core.cities.view.schema import PIECE_NAMES, Choice, Decision, Preview
from core.text import marks
from core.text.english import capital, number

Fields = dict[str, Any]  # the fields of a `Choice`


# A topic says how a screen asks. Production's choices are asked like those of the final scoring.
_TOPICS: Final = {Step.YIELD: "convert"}


def build(state: State, seat: int) -> Decision | None:
    moves = flow.choices(state, seat)
    if not moves:
        return None
    frame = _open_frame(state)
    by_move = _previews(state, moves)
    lacking = _lacking(state, moves) if frame.step is Step.PLAY else {}
    choices = [_choice(state, move, by_move.get(move), lacking.get(move, "")) for move in moves]
    topic = _TOPICS.get(frame.step, frame.step.value)
    extra: Fields = {"topic": topic, "closed_else": reasons.DEFAULT_REASONS[frame.step]}
    extra["source"] = log_text.cause_name(state.components, frame.cause)
    if frame.step is Step.PLAY:
        extra["closed_slots"] = reasons.closed_slots(state)
    elif frame.step is Step.DO:
        parts = resolution.parts_left(frame)
        sites = {choice.site for choice in choices if choice.site}
        slots = {choice.slot for choice in choices if choice.slot}
        extra["closed_sites"] = reasons.closed_sites(state, parts, sites)
        extra["closed_parts"] = reasons.closed_parts(state, parts)
        extra["closed_slots"] = reasons.closed_to_borrowing(state, parts, slots)
        extra["closed_cards"] = reasons.closed_cards(state, parts)
    elif frame.step is Step.ORDER:
        extra["routine"] = _is_routine(state, state.components.cards[state.card])
    elif frame.step in (Step.DIG, Step.DRAFT):
        extra["cards"] = [card_view(state.components, decode(move).card) for move in moves]
    prompt = _PROMPTS[frame.step](state, frame, seat)
    return Decision(prompt=prompt, choices=choices, usual=_usual(state, moves), **extra)


def describe(state: State, seat: int, move: int) -> tuple[str, str]:
    """Its title and its detail."""
    parts = decode(move)
    fields = _CHOICES[parts.verb](state, _open_frame(state), parts)
    title, detail = fields["title"], fields.get("detail")
    if detail and parts.verb in (Verb.PLAY, Verb.CLONE):  # the title ends with the card's name
        detail = f"it {_card_outcome(state, parts.card, parts.slot)}"
    return title, detail or ""


def _open_frame(state: State) -> Frame:
    return Frame(Step.DISCARD) if state.phase is Phase.SETUP else state.stack[-1]


def _previews(state: State, moves: tuple[int, ...]) -> dict[int, Preview]:
    if state.phase is not Phase.TURNS or _open_frame(state).step in (Step.DISCARD, Step.DRAFT):
        return {}
    if state.producing():
        return {move: previews.in_production(state, move) for move in moves}
    found: dict[int, Preview] = {}
    # By slot: the preview for a card that doesn't match, which is the same for all such cards.
    without_card: dict[int, Preview] = {}
    for move in moves:
        verb, card, slot = decode(move).verb, decode(move).card, decode(move).slot
        if verb not in (Verb.PLAY, Verb.CLONE):
            found[move] = previews.preview(state, move, routine_order=False)
        elif matches(state.components, card, slot):
            found[move] = previews.preview(
                state, move, _is_routine(state, state.components.cards[card])
            )
        else:
            found[move] = without_card[slot] = without_card.get(slot) or previews.preview(
                state, move, False
            )
    return found


def _lacking(state: State, moves: tuple[int, ...]) -> dict[int, str]:
    """By move, the parts of its slot that can't be paid for, even with what its card gives."""
    found: dict[int, str] = {}
    known: dict[tuple[int, Goods], str] = {}  # by the slot, and the change of stock before it
    for packed in moves:
        move = decode(packed)
        change = times(CLONING_FEE, -1) if move.verb is Verb.CLONE else NOTHING
        if matches(state.components, move.card, move.slot):
            card = state.components.cards[move.card]
            if card.kind is Kind.INSTANT and not card.cost:
                change = plus(change, shortages.sure_gains(state, card.effect))
        if (move.slot, change) not in known:
            effect = state.components.slots[move.slot].effect
            known[move.slot, change] = shortages.unpaid_parts(state, effect, change)
        found[packed] = known[move.slot, change]
    return found


def _choice(state: State, move: int, preview: Preview | None, lacking: str) -> Choice:
    parts = decode(move)
    fields = _CHOICES[parts.verb](state, _open_frame(state), parts)
    if parts.verb in (Verb.BUILD, Verb.UPGRADE):
        fields["rank"] = _preselection_rank(state.player(), parts)
        fields["piece"] = PIECE_NAMES[parts.piece]
    usual = {"label": fields["title"], "verb": parts.verb.name.lower()}
    return Choice(move=move, preview=preview, lacking=lacking, **usual | fields)


def _usual(state: State, moves: tuple[int, ...]) -> int:
    """The move to preselect: mostly the first."""
    step = _open_frame(state).step
    if step is Step.ORDER:
        card = state.components.cards[state.card]
        if _would_do_nothing(state, card) or card.cost > state.player().stock[CREDITS]:
            return next((m for m in moves if decode(m).verb is Verb.SLOT_FIRST), moves[0])
    if step is Step.DO:
        return max(moves, key=lambda move: _preselection_rank(state.player(), decode(move)))
    return moves[0]


def _is_routine(state: State, card: Card) -> bool:
    """Whether a card only gives, and gives the same before the slot as after it."""
    if card.kind is Kind.INSTANT:
        gain = card.effect
        return not card.cost and isinstance(gain, effects.Gain) and not (gain.per or gain.steps)
    full = card.kind is Kind.ACTION and len(state.player().actions) >= ACTION_LIMIT
    return not card.cost and not full


def _preselection_rank(player: Player, move: DecodedMove) -> int:
    """Of places where a piece would count the same, one that gives something comes first."""
    if move.verb not in (Verb.BUILD, Verb.UPGRADE):
        return 0 if move.verb is Verb.DONE else 8
    site = player.board.sites[move.piece].each[move.site]
    rewards = move.verb is Verb.BUILD and (site.bonus is not None or any(site.produces))
    return 2 * _usefulness(player, move) + (rewards or site.factor > 1)


def _usefulness(player: Player, move: DecodedMove) -> int:
    """It is higher where a piece would count for something."""
    layout, network, cities = player.board.layout, player.network, player.cities()
    if move.piece < TUNNEL:
        near = layout.touching(1 << move.site) & network.frontier
        return 6 if network.reached >> move.site & 1 else 5 if near else 1
    if move.piece == TUNNEL:
        joins = layout.touching(cities & ~network.reached) >> move.site & 1
        return 6 if joins else 2 if layout.touching(cities) >> move.site & 1 else 1
    city = move.site // SITES_PER_CITY
    return (cities >> city & 1) + (network.reached >> city & 1) + 1


def _discard_prompt(state: State, frame: Frame, seat: int) -> str:
    player = state.players[seat]
    limit = hand_limit(state.components, player)
    return f"Pick a card to discard: you hold {len(player.hand)} and may keep {limit}."


def _do_prompt(state: State, frame: Frame, seat: int) -> str:
    effect = frame.effect
    if isinstance(effect, effects.Build | effects.Upgrade) and frame.repetitions:
        verb = "build" if isinstance(effect, effects.Build) else "upgrade"
        wanted = f"you may {verb} {effect.times - frame.repetitions} more"
    elif frame.repetitions and not isinstance(effect, effects.All):
        wanted = f"{effect_text(effect)} ({frame.repetitions} done)"
    else:
        wanted = "; ".join(map(effect_text, resolution.parts_left(frame)))
    return f"{capital(log_text.cause_name(state.components, frame.cause))}: {wanted}."


def _yield_prompt(state: State, frame: Frame, seat: int) -> str:
    cities = number(production.cities_to_feed(state.player()), phrases.ANY_CITY)
    return f"Production: make your choices. Then you feed {cities}."


def _played(state: State) -> str:
    return card_name(state.components.cards[state.card])


_PROMPTS: Final[dict[Step, Callable[[State, Frame, int], str]]] = {
    Step.DISCARD: _discard_prompt,
    Step.PLAY: lambda state, frame, _: (
        "Play a card on a slot." if state.player().hand else "Take a slot."
    ),
    Step.ORDER: lambda state, frame, _: "The colours match, so you get both. Which first?",
    Step.BUY: lambda state, frame, _: f"Pay for {_played(state)}?",
    Step.REPLACE: lambda state, frame, _: f"Give up an action card to claim {_played(state)}.",
    Step.DO: _do_prompt,
    Step.PAY: lambda state, frame, _: (
        f"How will you pay for the {phrases.PIECE_NAMES[frame.piece][0]}?"
    ),
    Step.DIG: lambda state, frame, _: "Keep one of these Specials.",
    Step.BIODOME: lambda state, frame, _: "Swap your start city for the biodome?",
    Step.CONVERT: lambda state, frame, _: (
        f"Buy points? Left over, 4 resources make {marks.points(1)}."
    ),
    Step.YIELD: _yield_prompt,
    Step.DRAFT: lambda state, frame, _: "Pick your assistant.",
}


def _about_card(title: str, label: str = "{}") -> Callable[[State, Frame, DecodedMove], Fields]:
    def fields(state: State, frame: Frame, move: DecodedMove) -> Fields:
        card = state.components.cards[move.card]
        text = card_text.card_text(card)
        return {
            "title": title.format(card_name(card)),
            "label": label.format(card_name(card)),
            "detail": text,
            "card": card.number,
        }

    return fields


def _done(state: State, frame: Frame, move: DecodedMove) -> Fields:
    if frame.step in (Step.BUY, Step.REPLACE):
        return {"title": "Decline", "detail": f"{_played(state)} has no effect", "stop": True}
    if frame.step is Step.BIODOME:
        return {"title": "Decline", "detail": "It leaves the game", "stop": True}
    return {"title": "Done", "detail": "Skip the rest of this", "stop": True}


def _play(state: State, frame: Frame, move: DecodedMove) -> Fields:
    slot = state.components.slots[move.slot]
    title = f"Take {slot_name(slot)}: {effect_text(slot.effect)}"
    if move.verb is Verb.CLONE:
        title = f"Clone {slot_name(slot)} for {goods_text(CLONING_FEE)}: {effect_text(slot.effect)}"
    if move.card == NO_CARD:
        return {"title": title, "slot": slot.name}
    card = state.components.cards[move.card]
    return {
        "title": f"{title}. Play {card_name(card)}",
        "detail": f"{card_name(card)} {_card_outcome(state, move.card, move.slot)}",
        "card": card.number,
        "slot": slot.name,
        "match": matches(state.components, move.card, move.slot),
    }


def _card_outcome(state: State, index: int, slot: int) -> str:
    card, credits = state.components.cards[index], state.player().stock[CREDITS]
    if not matches(state.components, index, slot):
        return "is discarded with no effect"
    if card.cost:
        price = goods_text(goods(credits=card.cost))
        return f"takes effect only if you pay {price}; you have {credits}"
    if _would_do_nothing(state, card):
        return "matches, but could do nothing as things stand"
    return "takes effect too"


def _would_do_nothing(state: State, card: Card) -> bool:
    return card.kind is Kind.INSTANT and not can_invoke(state, card.effect, card.cause, ())


def _card_first(state: State, frame: Frame, move: DecodedMove) -> Fields:
    card = state.components.cards[state.card]
    text = card_text.card_text(card) if card.kind is Kind.INSTANT else f"Claim {card_name(card)}"
    price = f"For {goods_text(goods(credits=card.cost))}: " if card.cost else ""
    return {"title": "Card first", "detail": price + text}


def _slot_first(state: State, frame: Frame, move: DecodedMove) -> Fields:
    return {
        "title": "Slot first",
        "detail": capital(effect_text(state.components.slots[state.slot].effect)),
    }


def _buy(state: State, frame: Frame, move: DecodedMove) -> Fields:
    card = state.components.cards[state.card]
    price = goods_text(goods(credits=card.cost))
    return {"title": f"Pay {price}", "detail": card_text.card_text(card)}


def _replace(state: State, frame: Frame, move: DecodedMove) -> Fields:
    words = (
        ("Use {}, then discard it", "Use, drop {}") if move.use_first else ("Discard {}", "Drop {}")
    )
    return _about_card(*words)(state, frame, move)


def _effect_move(state: State, frame: Frame, move: DecodedMove) -> Fields:
    fee = frame.effect.fee_before(move.node)
    paid = gains.after_paying(state, fee) if any(fee) else state
    text = move_text(paid, frame.effect.find(move.node), move)
    fields = text._asdict() | {"label": text.label or text.title}
    if text.card is not None:
        card = state.components.cards[text.card]
        fields |= {"card": card.number, "detail": card_text.card_text(card)}
    if text.tile is not None:
        fields["detail"] = card_text.metropolis_text(state.components.metropolises[text.tile])
    if any(fee):
        fields["title"] = f"{text.title}, paying {goods_text(fee)} first"
        fields["label"] += f" ({phrases.short_goods_text(fee)})"
    return fields


def _yield(state: State, frame: Frame, move: DecodedMove) -> Fields:
    components, player = state.components, state.player()
    conversion = conversions.of(components, player)[move.conversion]
    change = conversions.change(components, player, conversion.effect, move.amount)
    gained = tuple(max(0, amount) for amount in change)
    spent = tuple(max(0, -amount) for amount in change)
    title = f"Produce {goods_text(gained)}"
    if any(spent):
        title = f"Turn {goods_text(spent)} into {goods_text(gained)}"
    return {
        "title": title,
        "label": phrases.change_text(change, short=True),
        "detail": log_text.cause_name(components, conversion.cause),
    }


def _convert(state: State, frame: Frame, move: DecodedMove) -> Fields:
    card = state.components.cards[move.card]
    assert isinstance(card.effect, effects.Trade)
    text = trade_text(card.effect, move.conversions)
    return {"title": text.detail, "detail": text.title, "card": card.number}


def _pay(state: State, frame: Frame, move: DecodedMove) -> Fields:
    paid = construction.substitute(
        resolution.cost_due(state, frame), move.for_kelp, move.for_steelplast
    )
    biomatter = move.for_kelp + move.for_steelplast
    label = f"With {goods_text(goods(biomatter=biomatter))}" if biomatter else "As usual"
    return {"title": f"Pay {goods_text(paid)}", "label": label}


_CHOICES: Final[dict[Verb, Callable[[State, Frame, DecodedMove], Fields]]] = {
    Verb.DONE: _done,
    Verb.DISCARD: _about_card("Discard {}"),
    Verb.PLAY: _play,
    Verb.CLONE: _play,
    Verb.CARD_FIRST: _card_first,
    Verb.SLOT_FIRST: _slot_first,
    Verb.SKIP_CARD: lambda state, frame, move: {"title": "Slot only", "detail": "Skip the card"},
    Verb.BUY: _buy,
    Verb.REPLACE: _replace,
    Verb.PAY: _pay,
    Verb.KEEP: _about_card("Keep {}"),
    Verb.BIODOME: lambda state, frame, move: {
        "title": "Take the biodome",
        "detail": "It never eats",
    },
    Verb.CONVERT: _convert,
    Verb.YIELD: _yield,
    Verb.DRAFT: _about_card("Pick {}"),
    **dict.fromkeys(EFFECT_VERBS, _effect_move),
}
