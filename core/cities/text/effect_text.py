"""The English of each kind of effect: what it does, why it can't be done, and its moves."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Final, Generic, NamedTuple, TypeVar

from core.cities.model import effects
from core.cities.model.board import CITY_NAMES, SITES_PER_CITY, members
from core.cities.model.effects import Effect
from core.cities.model.moves import DecodedMove, Verb
from core.cities.model.state import State
from core.cities.model.terms import (
    CITY,
    NOTHING,
    PIECES,
    STRUCTURES,
    SYMBIOTIC,
    TUNNEL,
    UPGRADE_PRICE,
    UPGRADE_YIELDS,
    YIELDS,
    Goods,
    plus,
    times,
)
from core.cities.rules import construction, counts, gains
from core.cities.text import phrases
from core.cities.text.phrases import (
    PIECE_NAMES,
    card_name,
    gain_text,
    goods_text,
    pieces_name,
    shortage_text,
)
from core.text import marks
from core.text.english import Noun, capital, listed, number, one

E = TypeVar("E", bound=Effect)
_ACTION_CARD: Final = ("action card", "action cards")


class MoveText(NamedTuple):
    """A move in words, and the thing on the table that it is about."""

    title: str
    detail: str = ""
    label: str = ""  # for a button, if the title is too long for one
    card: int | None = None  # its index. The card's own text is then the detail
    tile: int | None = None  # the same for a metropolis
    slot: str | None = None
    site: str | None = None


class EffectText(ABC, Generic[E]):
    @abstractmethod
    def sentence(self, effect: E) -> str:
        """What it does, as on a card, in lower case."""

    def short(self, effect: E) -> str:
        """The same in a few words, for a narrow column."""
        return self.sentence(effect)

    @abstractmethod
    def obstacles(self, state: State, effect: E) -> Iterator[str]:
        """Why it offers the active player no move."""

    @abstractmethod
    def move(self, state: State, effect: E, move: DecodedMove) -> MoveText:
        """One of the moves that it offers."""


def effect_text(effect: Effect) -> str:
    return EFFECT_TEXTS[type(effect)].sentence(effect)


def short_text(effect: Effect) -> str:
    return EFFECT_TEXTS[type(effect)].short(effect)


def obstacles_text(state: State, effect: Effect) -> str:
    return "; ".join(dict.fromkeys(EFFECT_TEXTS[type(effect)].obstacles(state, effect)))


def move_text(state: State, effect: Effect, move: DecodedMove) -> MoveText:
    return EFFECT_TEXTS[type(effect)].move(state, effect, move)


def trade_text(trade: effects.Trade, trades: int) -> MoveText:
    price = goods_text(times(trade.price, trades))
    return MoveText(f"Pay {price}", capital(gain_text(trade.reward, trades)))


def _limit(most: int) -> str:
    return f" (max {most}×)" if most else ""


def _up_to(count: int, noun: Noun) -> str:
    return one(noun[0]) if count == 1 else f"up to {number(count, noun)}"


def _bare(count: int, noun: Noun) -> str:
    return noun[0] if count == 1 else number(count, noun)


def _thresholds(gain: effects.Gain, nouns: tuple[Noun, ...], sign: str = "") -> str:
    """`4/8 points for 3/6 farms`."""
    assert gain.per is not None
    counted, given = zip(*gain.thresholds, strict=True)
    good = gain.goods.index(1)
    *lower, last = [f"{sign}{given[0]}", *map(str, given[1:])]
    most = marks.amount(f"{last} {nouns[good][given != (1,)]}", phrases.GOODS[good])
    return (
        f"{'/'.join([*lower, most])} for "
        f"{'/'.join(map(str, counted))} {phrases.COUNT_NAMES[gain.per][counted != (1,)]}"
    )


def _nested(effect: Effect) -> str:
    several = isinstance(effect, effects.All | effects.Either)
    return f"({effect_text(effect)})" if several else effect_text(effect)


def _site_move(
    state: State, move: DecodedMove, action: str, cost: Goods, note: str, output: Goods
) -> MoveText:
    """A move that builds or upgrades. `output` is what that adds to production on a plain site."""
    player, piece = state.player(), PIECES[move.piece]
    site = player.board.sites[piece].each[move.site]
    price = f"Costs {goods_text(cost)}" if any(cost) else "Free"
    yields = f"yields {phrases.change_text(times(output, site.factor))}" if any(output) else ""
    return MoveText(
        title=f"{action} {phrases.place_name(player, piece, move.site)}",
        detail="; ".join(filter(None, [price, note, yields])),
        site=CITY_NAMES[move.site // SITES_PER_CITY] if piece > TUNNEL else site.name,
    )


class GainText(EffectText[effects.Gain]):
    def sentence(self, effect: effects.Gain) -> str:
        if effect.per is None:
            return gain_text(effect)
        if effect.thresholds:
            return f"gain {_thresholds(effect, phrases.GOODS_NAMES)}"
        noun = phrases.COUNT_NAMES[effect.per]
        unit = noun[0] if effect.every == 1 else number(effect.every, noun)
        return f"{gain_text(effect)} per {unit}{_limit(effect.most or 0)}"

    def short(self, effect: effects.Gain) -> str:
        if effect.per is None:
            return phrases.short_gain_text(effect)
        if effect.thresholds:
            return _thresholds(effect, phrases.SHORT_GOODS_NAMES, "+").replace("connected ", "")
        one_of, many = (name.removeprefix("connected ") for name in phrases.COUNT_NAMES[effect.per])
        unit = one_of if effect.every == 1 else f"{effect.every} {many}"
        return f"{phrases.short_gain_text(effect)} per {unit}{_limit(effect.most or 0)}"

    def obstacles(self, state: State, effect: effects.Gain) -> Iterator[str]:
        if effect.per:
            yield f"too few {phrases.COUNT_NAMES[effect.per][1]}"

    def move(self, state: State, effect: effects.Gain, move: DecodedMove) -> MoveText:
        multiple = counts.multiple(state.components, state.player(), effect)
        label = "" if effect.per else capital(self.short(effect))
        return MoveText(capital(gain_text(effect, multiple)), label=label)


class TradeText(EffectText[effects.Trade]):
    def sentence(self, effect: effects.Trade) -> str:
        limit = _limit(effect.times) if effect.times > 1 else ""
        return f"pay {goods_text(effect.price)} to {gain_text(effect.reward)}{limit}"

    def short(self, effect: effects.Trade) -> str:
        limit = _limit(effect.times) if effect.times > 1 else ""
        reward = phrases.short_gain_text(effect.reward, sign="")
        return f"{phrases.short_goods_text(effect.price)} → {reward}{limit}"

    def obstacles(self, state: State, effect: effects.Trade) -> Iterator[str]:
        yield shortage_text(state.player(), effect.price)

    def move(self, state: State, effect: effects.Trade, move: DecodedMove) -> MoveText:
        return trade_text(effect, move.trades)


class ReplaceText(TradeText):
    def sentence(self, effect: effects.Trade) -> str:
        assert isinstance(effect, effects.Replace)
        one_of, many = PIECE_NAMES[effect.piece]
        swap = f"{goods_text(effect.reward.goods)} instead of {goods_text(effect.price)}"
        if 1 < effect.times < effects.EVERY_PIECE:
            return f"up to {effect.times} {many} {'' if effect.forced else 'may '}each yield {swap}"
        which = "one" if effect.times == 1 else "each"
        return f"{which} {one_of} {'yields' if effect.forced else 'may yield'} {swap}"

    def short(self, effect: effects.Trade) -> str:
        assert isinstance(effect, effects.Replace)
        one_of, many = PIECE_NAMES[effect.piece]
        which = (
            many if effect.times == effects.EVERY_PIECE else number(effect.times, (one_of, many))
        )
        return f"{which} → {phrases.short_goods_text(effect.reward.goods)}"


class BuildText(EffectText[effects.Build]):
    def sentence(self, effect: effects.Build) -> str:
        verb = "build and upgrade" if effect.upgraded else "build"
        text = f"{verb} {_up_to(effect.times, pieces_name(effect.pieces))}"
        if effect.expansion:
            text += " on an expansion site"
        if effect.free:
            return f"{text} for free"
        if effect.price:
            return f"{text} for {goods_text(effect.price)}{' each' if effect.times > 1 else ''}"
        return f"{text} for {goods_text(effect.discount)} less" if any(effect.discount) else text

    def short(self, effect: effects.Build) -> str:
        if effect.free or effect.expansion or effect.price or any(effect.discount):
            return self.sentence(effect).replace("up to ", "").replace(" for free", ", free")
        if effect.upgraded:
            return "build+upgrade"
        return _bare(effect.times, pieces_name(effect.pieces))

    def obstacles(self, state: State, effect: effects.Build) -> Iterator[str]:
        """What the player lacks for the cheapest possible build."""
        player = state.player()
        stocked = [piece for piece in effect.pieces if construction.in_supply(state, piece)]
        costs = [
            (construction.cost_at(state, player, effect, piece, site), piece)
            for piece in stocked
            for site in members(construction.open_sites(player, piece, effect.expansion))
        ]
        if costs:
            cost, piece = min(costs, key=lambda pair: sum(pair[0]))
            yield f"{one(PIECE_NAMES[piece][0])} {shortage_text(player, cost, building=True)}"
        else:
            name = PIECE_NAMES[effect.pieces[0]][0]
            yield f"no site for {one(name)}" if stocked else f"no {name} is left in the supply"

    def move(self, state: State, effect: effects.Build, move: DecodedMove) -> MoveText:
        player, piece = state.player(), PIECES[move.piece]
        name, output = PIECE_NAMES[piece][0], YIELDS.get(piece, NOTHING)
        action = f"Build {one(name)}"
        if effect.upgraded:
            action = f"Build an upgraded {name}"
            output = plus(output, UPGRADE_YIELDS[piece])
        cost = construction.cost_at(state, player, effect, piece, move.site)
        site = player.board.sites[piece].each[move.site]
        label = capital(name)
        if piece > TUNNEL and (marked := phrases.site_label(site)):
            label += f" ({marked})"
        text = _site_move(state, move, action, cost, phrases.site_text(site), output)
        return text._replace(label=label)


class UpgradeText(EffectText[effects.Upgrade]):
    def sentence(self, effect: effects.Upgrade) -> str:
        text = f"upgrade {_up_to(effect.times, pieces_name(effect.pieces))}"
        if not any(effect.price):
            return f"{text} for free"
        each = " each" if effect.times > 1 else ""
        return f"{text} for {goods_text(effect.price)}{each}"

    def short(self, effect: effects.Upgrade) -> str:
        if effect.price == UPGRADE_PRICE and effect.pieces == STRUCTURES:
            return number(effect.times, ("upgrade", "upgrades"))
        return self.sentence(effect)

    def obstacles(self, state: State, effect: effects.Upgrade) -> Iterator[str]:
        if gains.affordable(state.player(), effect.price):
            yield "nothing to upgrade"
        else:
            yield f"an upgrade {shortage_text(state.player(), effect.price)}"

    def move(self, state: State, effect: effects.Upgrade, move: DecodedMove) -> MoveText:
        piece = PIECES[move.piece]
        name, output = PIECE_NAMES[piece][0], UPGRADE_YIELDS[piece]
        text = _site_move(state, move, f"Upgrade the {name}", effect.price, "", output)
        factor = state.player().board.sites[piece].each[move.site].factor
        return text._replace(label=f"Upgrade {name}" + (f" (×{factor})" if factor > 1 else ""))


class MakeSymbioticText(EffectText[effects.MakeSymbiotic]):
    def sentence(self, effect: effects.MakeSymbiotic) -> str:
        text = f"make {_up_to(effect.times, PIECE_NAMES[CITY])} symbiotic"
        if not any(effect.price):
            return f"{text} for free"
        return f"{text} for {goods_text(effect.price)}{' each' if effect.times > 1 else ''}"

    def short(self, effect: effects.MakeSymbiotic) -> str:
        price = phrases.short_goods_text(effect.price) or "free"
        return f"{number(effect.times, phrases.ANY_CITY)} → symbiotic, {price}"

    def obstacles(self, state: State, effect: effects.MakeSymbiotic) -> Iterator[str]:
        if not construction.ordinary_domes(state.player()):
            yield "no ordinary city"
        elif not construction.in_supply(state, SYMBIOTIC):
            yield "no symbiotic city is left in the supply"
        else:
            yield f"a symbiotic dome {shortage_text(state.player(), effect.price)}"

    def move(self, state: State, effect: effects.MakeSymbiotic, move: DecodedMove) -> MoveText:
        site = state.player().board.sites[SYMBIOTIC].each[move.first]
        price = f"Costs {goods_text(effect.price)}" if any(effect.price) else "Free"
        detail = f"{price}; yields {phrases.change_text(times(YIELDS[SYMBIOTIC], site.factor))}"
        title = f"Make the city at {marks.site(site.name)} symbiotic"
        return MoveText(title, detail, label="Make symbiotic", site=site.name)


class UseActionText(EffectText[effects.UseAction]):
    def sentence(self, effect: effects.UseAction) -> str:
        return f"use {_up_to(effect.times, _ACTION_CARD)}"

    def short(self, effect: effects.UseAction) -> str:
        return _bare(effect.times, _ACTION_CARD)

    def obstacles(self, state: State, effect: effects.UseAction) -> Iterator[str]:
        yield "no action card can be used"

    def move(self, state: State, effect: effects.UseAction, move: DecodedMove) -> MoveText:
        return MoveText(f"Use {card_name(state.components.cards[move.card])}", card=move.card)


class ReadyActionText(EffectText[effects.ReadyAction]):
    def sentence(self, effect: effects.ReadyAction) -> str:
        if effect.times == 1:
            return "make a used action card usable again"
        return f"make up to {effect.times} used action cards usable again"

    def short(self, effect: effects.ReadyAction) -> str:
        return f"ready {_up_to(effect.times, _ACTION_CARD).removeprefix('up to ')}"

    def obstacles(self, state: State, effect: effects.ReadyAction) -> Iterator[str]:
        yield "no action card has been used"

    def move(self, state: State, effect: effects.ReadyAction, move: DecodedMove) -> MoveText:
        name = card_name(state.components.cards[move.card])
        return MoveText(f"Make {name} usable again", label=name, card=move.card)


class TakeSpecialText(EffectText[effects.TakeSpecial]):
    def sentence(self, effect: effects.TakeSpecial) -> str:
        return f"take {_up_to(effect.times, ('Special card', 'Special cards'))}"

    def short(self, effect: effects.TakeSpecial) -> str:
        return _bare(effect.times, ("Special", "Specials"))

    def obstacles(self, state: State, effect: effects.TakeSpecial) -> Iterator[str]:
        yield "no Special is left"

    def move(self, state: State, effect: effects.TakeSpecial, move: DecodedMove) -> MoveText:
        if move.verb is Verb.DIG:
            return MoveText("Search the deck", "Keep one of the next three")
        name = card_name(state.components.cards[move.card])
        return MoveText(f"Take {name}", label=name, card=move.card)


class TakeMetropolisText(EffectText[effects.TakeMetropolis]):
    def sentence(self, effect: effects.TakeMetropolis) -> str:
        tiles = _up_to(effect.times, ("spare blue metropolis", "spare blue metropolises"))
        return f"take {tiles}, connected at once"

    def short(self, effect: effects.TakeMetropolis) -> str:
        return f"+{number(effect.times, ('metropolis', 'metropolises'))}"

    def obstacles(self, state: State, effect: effects.TakeMetropolis) -> Iterator[str]:
        yield "no blue metropolis is spare"

    def move(self, state: State, effect: effects.TakeMetropolis, move: DecodedMove) -> MoveText:
        name = state.components.metropolises[move.first].name
        return MoveText(f"Take {name}", label=name, tile=move.first)


class BorrowText(EffectText[effects.Borrow]):
    def sentence(self, effect: effects.Borrow) -> str:
        also = " or the open slot" if effect.with_open_slot else ""
        if effect.taken:
            return (
                f"do the action of {one(effect.colour or 'coloured')} slot taken by a rival{also}"
            )
        free = "free" if effect.taken is False else None
        adjectives = " ".join(filter(None, [free, effect.colour])) or "coloured"
        return f"do the action of {one(adjectives)} slot{also}"

    def short(self, effect: effects.Borrow) -> str:
        return self.sentence(effect).replace("do the action of", "borrow")

    def obstacles(self, state: State, effect: effects.Borrow) -> Iterator[str]:
        yield "no such slot can be used"

    def move(self, state: State, effect: effects.Borrow, move: DecodedMove) -> MoveText:
        slot = state.components.slots[move.borrowed_slot]
        return MoveText(
            f"Borrow {phrases.slot_name(slot)}", capital(effect_text(slot.effect)), slot=slot.name
        )


class GroupText(EffectText[E]):
    """The base for effects that only hold others."""

    def obstacles(self, state: State, effect: E) -> Iterator[str]:
        for part in effect.inside():
            yield from EFFECT_TEXTS[type(part)].obstacles(state, part)

    def move(self, state: State, effect: E, move: DecodedMove) -> MoveText:
        raise AssertionError("every move belongs to an effect inside this one")


class AllText(GroupText[effects.All]):
    def sentence(self, effect: effects.All) -> str:
        return "; ".join(map(_nested, effect.parts))

    def short(self, effect: effects.All) -> str:
        return ", ".join(map(short_text, effect.parts))


class EitherText(GroupText[effects.Either]):
    def sentence(self, effect: effects.Either) -> str:
        sides = [_nested(side) for side in effect.sides]
        if all(map(self._is_single_gain, sides)):
            return "gain " + listed([side.removeprefix("gain ") for side in sides], "or")
        return ", or ".join(sides)

    def short(self, effect: effects.Either) -> str:
        return " or ".join(map(short_text, effect.sides))

    def _is_single_gain(self, text: str) -> bool:
        return text.startswith("gain ") and not any(
            mark in text for mark in (",", " and ", " per ")
        )


class PickText(GroupText[effects.Pick]):
    def sentence(self, effect: effects.Pick) -> str:
        goods = zip(phrases.GOODS_NAMES, effect.among, strict=True)
        names = [noun[1] for noun, offered in goods if offered]
        return f"gain {effect.count} different: {listed(names, 'or')}"

    def short(self, effect: effects.Pick) -> str:
        return f"+{effect.count} different resources"


class IfText(GroupText[effects.If]):
    def sentence(self, effect: effects.If) -> str:
        return f"if you have {phrases.needs_text(effect.needs)}, {_nested(effect.then)}"

    def short(self, effect: effects.If) -> str:
        needs = phrases.needs_text(effect.needs).replace("connected ", "")
        return f"with {needs.removeprefix('a marker on ')}: {short_text(effect.then)}"

    def obstacles(self, state: State, effect: effects.If) -> Iterator[str]:
        if counts.meets(state.components, state.player(), effect.needs):
            yield from super().obstacles(state, effect)
        else:
            yield f"needs {phrases.needs_text(effect.needs)}"


class PricedText(GroupText[effects.Priced]):
    def sentence(self, effect: effects.Priced) -> str:
        limit = _limit(effect.times) if effect.times > 1 else ""
        then = effect_text(effect.then)
        if isinstance(effect.then, effects.If):
            return f"pay {goods_text(effect.price)}: ({then}){limit}"
        return f"pay {goods_text(effect.price)} to {_nested(effect.then)}{limit}"

    def short(self, effect: effects.Priced) -> str:
        limit = _limit(effect.times) if effect.times > 1 else ""
        return f"{phrases.short_goods_text(effect.price)} → {short_text(effect.then)}{limit}"

    def obstacles(self, state: State, effect: effects.Priced) -> Iterator[str]:
        if gains.affordable(state.player(), effect.price):
            inner = obstacles_text(gains.after_paying(state, effect.price), effect.then)
            yield f"after paying {goods_text(effect.price)}, {inner}"
        else:
            yield shortage_text(state.player(), effect.price)


EFFECT_TEXTS: Final[dict[type[Effect], EffectText[Any]]] = {
    effects.Gain: GainText(),
    effects.Trade: TradeText(),
    effects.Replace: ReplaceText(),
    effects.Priced: PricedText(),
    effects.Build: BuildText(),
    effects.Upgrade: UpgradeText(),
    effects.MakeSymbiotic: MakeSymbioticText(),
    effects.UseAction: UseActionText(),
    effects.ReadyAction: ReadyActionText(),
    effects.TakeSpecial: TakeSpecialText(),
    effects.TakeMetropolis: TakeMetropolisText(),
    effects.Borrow: BorrowText(),
    effects.All: AllText(),
    effects.Either: EitherText(),
    effects.Pick: PickText(),
    effects.If: IfText(),
}
