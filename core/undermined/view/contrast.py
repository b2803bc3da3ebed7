"""Turns the outcome of one move into that of another, step by step, and words each step.

An outcome stops short of the dice. A card that was drawn on the way is never named.
"""

from collections.abc import Callable, Iterator
from typing import Final

from core.cards import NO_CARD, Cards
from core.contrast import Difference, Futures, Side
from core.text import marks
from core.text.english import Noun, listed, number, percent, so_many
from core.undermined.model.state import Player, State, Step
from core.undermined.model.terms import Stage, Trait
from core.undermined.rules import ending, gear, mining, odds
from core.undermined.text.card_text import card_name, price_label, promise_text
from core.undermined.view import prospects

_NOTICEABLE: Final = 0.02  # a change in the odds
_EVENT: Final = ("Event", "Events")
_TREASURE: Final = ("treasure", "treasures")


def contrast(
    start: State, seat: int, this: State, other: State, futures: Futures[State]
) -> list[Difference[State]]:
    if this.over or other.over:
        return [Difference("The win", _ending(this, seat), _ending(other, seat), this)]
    return list(_Contrast(start, seat, this, other).steps())


def _ending(state: State, seat: int) -> Side:
    if not state.over:
        return Side()
    return Side("winning now" if seat in ending.winners(state) else "losing now")


class _Contrast:
    def __init__(self, start: State, seat: int, this: State, other: State) -> None:
        self._start, self._seat, self._this, self._other = start, seat, this, other
        self._state = other
        self._seen = {*start.shop, *start.players[seat].hand, *start.played}
        for player in start.players:
            self._seen |= {*player.items, *player.treasures, *player.ongoing}

    def steps(self) -> Iterator[Difference[State]]:
        this, mine = self._this, self._this.players[self._seat]

        for topic, holding, side in (
            ("Dollars", "dollars", self._dollars),
            ("Items", "items", self._items),
            ("Treasures", "treasures", self._treasures),
        ):
            # What the seat gains from a rival or from the shop is gone from there.
            if getattr(mine, holding) != getattr(self._next(), holding):
                for player, model in zip(self._state.players, this.players, strict=True):
                    setattr(player, holding, getattr(model, holding))
                self._state.shop = this.shop if holding == "items" else self._state.shop
            self._state.uses |= this.uses if holding == "items" else {}
            yield self._step(topic, side)

        player = self._next()
        player.hand, player.ongoing = mine.hand, mine.ongoing
        yield self._step("Events", self._events)

        player, self._state.promises = self._next(), this.promises
        player.kept, player.broken = mine.kept, mine.broken
        yield self._step("Promises", self._promises)

        before = self._state
        self._next()
        self._state.players = [player.copy() for player in this.players]
        self._state.shop = this.shop
        has, lacks = self._rivals(this, before), self._rivals(before, this)
        yield Difference("Rivals", has, lacks, self._state)

        self._state = this
        yield self._step("This roll", self._roll)

    def _next(self) -> Player:
        self._state = self._state.copy(keep_log=False)
        return self._state.players[self._seat]

    def _step(self, topic: str, side: Callable[[State, State], Side]) -> Difference[State]:
        has, lacks = side(self._this, self._other), side(self._other, self._this)
        if has.words == lacks.words:
            has = lacks = Side()
        return Difference(topic, has, lacks, self._state)

    def _names(self, cards: Cards, without: Cards, noun: Noun) -> list[str]:
        extra = [card for card in cards if card not in without]
        names = [card_name(self._start.components, card) for card in extra if card in self._seen]
        unseen = len({*cards} - self._seen) - len({*without} - self._seen)
        return [*names, so_many(unseen, noun)] if unseen > 0 else names

    def _dollars(self, state: State, other: State) -> Side:
        more = state.players[self._seat].dollars - other.players[self._seat].dollars
        return Side(marks.dollars(more) if more > 0 else "")

    def _items(self, state: State, other: State) -> Side:
        seat, components = self._seat, state.components
        held, others = state.players[seat].items, other.players[seat].items
        things = self._names(held, others, ("item", "items"))
        for card in (card for card in held if card in others and card in state.uses):
            if (more := state.uses[card] - other.uses[card]) > 0:
                things.append(
                    f"{number(more, ('more use', 'more uses'))} of {card_name(components, card)}"
                )
        points = sum(components.items[card].points for card in held)
        points -= sum(components.items[card].points for card in others)
        with_them, without = (prospects.odds_of_later_rocks(each, seat) for each in (state, other))
        details = [self._short(state, points)] if points > 0 else []
        if with_them > without + _NOTICEABLE:
            details.append(f"{percent(with_them)} at the next rocks, against {percent(without)}")
        if gear.total(state, seat, Trait.PROTECTS) > gear.total(other, seat, Trait.PROTECTS):
            details.append("against a peril")
        return Side(listed(things), "; ".join(details))

    def _treasures(self, state: State, other: State) -> Side:
        held, others = (each.players[self._seat].treasures for each in (state, other))
        known = [{*cards} & self._seen for cards in (held, others)]
        own, theirs = (sum(state.components.treasures[c].points for c in each) for each in known)
        detail = self._short(state, own - theirs) if own > theirs else ""
        return Side(listed(self._names(held, others, _TREASURE)), detail)

    def _short(self, state: State, points: int) -> str:
        return f"{marks.points(points)} more, with {state.target - state.points(self._seat)} to go"

    def _events(self, state: State, other: State) -> Side:
        player, alternative = state.players[self._seat], other.players[self._seat]
        hand = self._names(player.hand, alternative.hand + alternative.ongoing, _EVENT)
        ongoing = self._names(player.ongoing, alternative.ongoing, _EVENT)
        things = [f"{listed(hand)} in your hand"] if hand else []
        return Side(listed(things + ([f"{listed(ongoing)} in play"] if ongoing else [])))

    def _promises(self, state: State, other: State) -> Side:
        things = []
        for promise in (each for each in state.promises if each not in other.promises):
            if self._seat in (promise.by, promise.to):
                verb = "owing" if promise.by == self._seat else "being owed"
                things.append(f"{verb} {promise_text(promise)}")
        return Side(listed(things))

    def _rivals(self, state: State, other: State) -> Side:
        """What they have lost, and what has been played on them."""
        things = []
        for seat in (seat for seat in range(len(state.players)) if seat != self._seat):
            rival, otherwise = state.players[seat], other.players[seat]
            dollars = otherwise.dollars - rival.dollars
            losses = [marks.dollars(dollars)] if dollars > 0 else []
            losses += self._names(otherwise.items, rival.items, ("item", "items"))
            losses += self._names(otherwise.treasures, rival.treasures, _TREASURE)
            events = len(otherwise.hand) - len(rival.hand)
            losses += [so_many(events, _EVENT)] if events > 0 else []
            things += [f"keeping {listed(losses)} from {marks.seat(seat)}"] if losses else []
            if ongoing := self._names(rival.ongoing, otherwise.ongoing, _EVENT):
                things.append(f"{listed(ongoing)} on {marks.seat(seat)}")
        if not things and {*state.shop} - self._seen > {*other.shop} - self._seen:
            things.append("new items in the shop")
        return Side(listed(things))

    def _roll(self, state: State, other: State) -> Side:
        start, miner, roll = self._start, state.active, state.roll
        whose = "your" if miner == self._seat else marks.possessive(miner)
        if offers := [o for o in state.offers if o.other == self._seat and o not in start.offers]:
            alone, helped = (percent(prospects.odds_now(state, helpers)) for helpers in (0, 1))
            price = price_label(state.components, offers[0], miner, self._seat)
            rival_prices = [o.dollars for o in other.offers if o.other == self._seat]
            if rival_prices and 0 <= offers[0].dollars < rival_prices[0]:
                return Side(f"asking {price}", "likelier to be taken")
            if rival_prices:
                return Side(f"asking {price}")
            return Side(f"offering help ({price})", f"{whose} odds go from {alone} to {helped}")
        if roll is not None and start.roll is not None and mining.rolled(state):
            if roll.dice is not start.roll.dice:
                needed = roll.hardness - roll.total() + sum(roll.dice)
                return Side(f"a new roll at {percent(odds.at_least(len(roll.dice), needed))}")
            outcome = "succeeding" if roll.total() >= roll.hardness else "failing"
            return Side(f"{whose} roll {outcome}")
        if state.rocks[:1] != start.rocks[:1]:
            return Side("an unseen rock")
        chance = percent(prospects.odds_now(state))
        helped = self._with_help(state)
        if helped and state.tool == other.tool and not self._with_help(other):
            return Side("looking for help", helped)
        if state.tool in (NO_CARD, other.tool):
            return Side(f"{whose} {chance} at this rock", helped)
        tool = card_name(state.components, state.tool)
        if mining.explosive(state, state.tool):
            return Side(f"spending {tool} at {chance}", "it may take more rocks")
        return Side(f"mining with {tool} at {chance}", helped)

    def _with_help(self, state: State) -> str:
        may_ask = state.stage < Stage.ASKED and any(f.step is Step.MENU for f in state.stack)
        alone, helped = (prospects.odds_now(state, helpers) for helpers in (0, 1))
        return (
            f"{percent(helped)} with a helper" if may_ask and helped > alone + _NOTICEABLE else ""
        )
