"""The mine roll, the rocks that it breaks, and the treasures and perils that they reveal."""

from core.cards import NO_CARD, without
from core.seats import NOBODY
from core.undermined.model.log import LogKind
from core.undermined.model.moves import PASS, DecodedMove, Verb, encode
from core.undermined.model.state import Frame, Roll, State, Step
from core.undermined.model.terms import DICE, SIDES, ItemKind, Moment, Trait
from core.undermined.rules import decks, ending, gear, harm, money, promises


def explosive(state: State, tool: int) -> bool:
    return state.components.items[tool].kind is ItemKind.EXPLOSIVE


def _traits(state: State, tool: int) -> tuple[Trait, ...]:
    return (Trait.BONUS, Trait.BLAST) if explosive(state, tool) else (Trait.BONUS,)


def bonus(state: State, tool: int) -> int:
    """The total that the active player would add to the dice with this item."""
    traits = sum([gear.total(state, state.active, trait) for trait in _traits(state, tool)])
    return state.components.items[tool].bonus + traits + state.modifier


def dice(state: State, tool: int) -> int:
    """How many dice the active player would roll with this item."""
    return DICE + state.components.items[tool].dice + state.extra_dice


def _throw(state: State, count: int) -> tuple[int, ...]:
    state.barriers += 1
    return tuple([state.chance.below(SIDES) + 1 for _ in range(count)])


def roll(state: State, frame: Frame) -> None:
    tool, helpers = state.tool, [seat for seat in state.seats() if seat in state.helpers]
    own = _throw(state, dice(state, tool))
    helping = tuple(zip(helpers, _throw(state, len(helpers)), strict=True))
    state.roll = Roll(
        state.turn, state.active, tool, state.hardness(), own, helping, bonus(state, tool)
    )
    for seat, die in helping:
        state.add_log(LogKind.HELPER_ROLL, seat, die)
    _log_roll(state)
    state.stack += (Frame(Step.MINE), Frame(Step.OPEN, moment=Moment.AFTER_ROLL))
    for trait in _traits(state, tool):
        gear.use(state, state.active, trait)
    gear.wear(state, state.active, tool)


def _latest(state: State) -> Roll:
    assert state.roll is not None
    return state.roll


def rolled(state: State) -> bool:
    """Whether this turn's dice have fallen."""
    return state.roll is not None and state.roll.turn == state.turn


def _log_roll(state: State, cause: int = NO_CARD) -> None:
    roll = _latest(state)
    state.add_log(LogKind.ROLL, state.active, roll.total(), roll.hardness, *roll.dice, cause=cause)


def modify(state: State, amount: int, cause: int) -> None:
    if not rolled(state):
        state.modifier += amount
        return
    state.roll = roll = _latest(state)._replace(bonus=_latest(state).bonus + amount)
    state.add_log(LogKind.TOTAL, state.active, roll.total(), roll.hardness, cause=cause)


def reroll(state: State, cause: int) -> None:
    roll = _latest(state)
    state.roll = roll._replace(dice=_throw(state, len(roll.dice)))
    _log_roll(state, cause)


def mine(state: State, frame: Frame) -> None:
    state.roll = roll = _latest(state)._replace(settled=True)
    if roll.total() >= roll.hardness:
        state.stack += (Frame(Step.MINED), Frame(Step.ROCK))
    else:
        state.add_log(LogKind.FAIL, state.active, roll.hardness)
    if roll.dice[0] == roll.dice[1]:
        for card in state.miner().ongoing:
            if state.components.events[card].until_doubles:
                gear.end_ongoing(state, card)


def break_rock(state: State, frame: Frame) -> None:
    roll, mined = _latest(state), frame.hardness_mined + state.hardness()
    if not state.rocks or mined > roll.total():
        return
    card = decks.take_rock(state)
    if explosive(state, roll.tool):
        state.blast += (card,)
        state.stack.append(Frame(Step.ROCK, first=mined))
    else:
        state.rock_discards += (card,)
    decks.fill_rocks(state)
    state.roll = roll._replace(rocks=(*roll.rocks, card))
    rock = state.components.rocks[card]
    state.add_log(LogKind.MINE, state.active, card)
    state.miner().dollars += rock.dollars
    state.stack += [Frame(Step.REVEAL, card=card)] * rock.reveals
    for source, dollars in gear.use(state, state.active, Trait.FINDER):
        money.gain(state, state.active, dollars, source)


def mined(state: State, frame: Frame) -> None:
    state.rock_discards += state.blast
    state.blast = ()
    decks.fill_rocks(state)
    promises.shares_fall_due(state)


def reveal(state: State, frame: Frame) -> None:
    roll, card = _latest(state), state.finds[0]
    state.finds = state.finds[1:]
    state.barriers += 1
    state.roll = roll._replace(finds=(*roll.finds, (frame.card, card)))
    state.stack.append(Frame(Step.REVEALED))
    if card in state.components.treasures:
        state.miner().treasures += (card,)
        state.add_log(LogKind.TREASURE, state.active, card)
        state.stack.append(Frame(Step.WIN))
        return
    state.peril = card
    state.hit = (state.active, *[seat for seat, die in roll.helpers if die == 1])
    state.add_log(LogKind.PERIL, state.active, card)
    state.stack += (Frame(Step.STRIKE), Frame(Step.OPEN, moment=Moment.PERIL))


def strike(state: State, frame: Frame) -> None:
    for step in (Step.SUFFER, Step.PROTECT):
        state.stack += [Frame(step, seat, state.peril) for seat in reversed(state.hit)]


def ask_protection(state: State, frame: Frame, seat: int) -> list[int]:
    items = [encode(Verb.PROTECT, card) for card, _ in gear.sources(state, seat, Trait.PROTECTS)]
    if not items or (state.at_table and not harm.peril_would_cost(state, seat)):
        return []
    return [*items, PASS]


def protect(state: State, frame: Frame, seat: int, move: DecodedMove) -> None:
    if move.verb is Verb.PROTECT:
        state.hit = without(state.hit, seat)
        state.add_log(LogKind.SAFE, seat, state.peril, cause=move.card)
        gear.wear(state, seat, move.card)


def suffer(state: State, frame: Frame) -> None:
    if frame.seat in state.hit:
        state.add_log(LogKind.HIT, frame.seat, frame.card)
        count = len(state.components.perils[frame.card].effects)
        state.stack += [
            Frame(Step.EFFECT, frame.seat, frame.card, index, seats=(NOBODY,))
            for index in reversed(range(count))
        ]


def revealed(state: State, frame: Frame) -> None:
    if state.peril != NO_CARD:
        state.find_discards += (state.peril,)
        state.peril, state.hit = NO_CARD, ()
    if not state.finds:
        state.add_log(LogKind.EXHAUSTED, NOBODY)
        ending.finish(state)
