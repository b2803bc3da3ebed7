"""A seat learns nothing from what it can't see."""

from random import Random

import pytest

from core.chance import Chance
from core.cities.model.moves import Verb, decode
from core.cities.model.state import Step
from core.cities.rules import flow
from tests.core.cities.games import decisions, full_game, wild_game
from tests.core.cities.table import TAKE_SPECIAL, Table, both, card, gain, slot


def known(game, seat):
    """All that a seat can find out."""
    found = [game.view(seat), game.log(seat), game.barriers]
    return found if seat is None else [*found, game.choices(seat), game.sample(seat, 7).dump()]


def with_other_secrets(game, seat, random):
    """A twin with other cards in the deck and the others' hands and discards, and other luck."""
    twin = game.copy()
    state, cards = twin.state, game.state.components.cards
    others = [player for other, player in enumerate(state.players) if other != seat]
    hidden = [*state.deck, *state.boxed, *(c for p in others for c in p.hand + p.shed)]
    swap = {}
    for era in (1, 2, 3):
        same = [index for index in hidden if cards[index].era == era]
        swap |= zip(same, random.sample(same, len(same)), strict=True)
    buried = list(state.specials[3 if state.digging() and seat == state.active else 1 :])
    swap |= zip(buried, random.sample(buried, len(buried)), strict=True)

    def swapped(pile):
        return tuple(swap.get(index, index) for index in pile)

    state.deck, state.boxed = list(swapped(state.deck)), swapped(state.boxed)
    state.specials, state.chance = swapped(state.specials), Chance(random.getrandbits(64))
    for player in others:
        player.hand, player.shed = swapped(player.hand), swapped(player.shed)
    if state.stack:
        flow.settle(state)
    return twin


@pytest.mark.parametrize("make", [full_game, wild_game])
@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_hidden_cards_and_luck_make_no_difference_to_a_seat(make, players):
    game, random = make(players, 1), Random(8)
    for step, _ in enumerate(decisions(game, 8)):
        if step % (13 * players) == 0 or (game.state.digging() and step % 7 == 0):
            seat = random.choice([*range(players), None])
            assert known(with_other_secrets(game, seat, random), seat) == known(game, seat)


def test_whichever_card_an_opponent_discards_or_keeps_looks_the_same():
    game, compared = full_game(2, 9), 0
    for seat, move in decisions(game, 9):
        if decode(move).verb in (Verb.DISCARD, Verb.KEEP) and game.turn % 3 == 0:
            twins = [game.copy(), game.copy()]
            for twin, end in zip(twins, (0, -1), strict=True):
                twin.apply(seat, twin.choices(seat)[end])
            assert known(twins[0], 1 - seat) == known(twins[1], 1 - seat)
            compared += 1
    assert compared > 5


CHEAP = [card(name, cost=1, instant=gain(points=1)) for name in "ABCDEF"]
DEAR = card("Crown", cost=3, scoring=gain(points=9))
SHOP = [slot("red", TAKE_SPECIAL)] * 4


@pytest.mark.parametrize("seat", [1, None])
def test_discarding_a_special_or_an_old_card_looks_like_any_other_discard(seat):
    old, new = card("Old", instant=gain(kelp=1)), card("New", era=2, instant=gain(kelp=1))
    hand = [old, new, card("Ticket", era=2, instant=gain(kelp=1))]
    slots = [slot("red", both(TAKE_SPECIAL, TAKE_SPECIAL))]
    table = Table(round=5, slots=slots, specials=CHEAP, face_up=[DEAR], hand=hand)
    table.play("red 1", hand[2]).do("special Crown", "special A").pass_turns()
    assert table.asking is Step.DISCARD
    first, *rest = [
        known(table.copy().do(f"discard {name}").game, seat)
        for name in ("Crown", "A", "Old", "New")
    ]
    assert rest == [first] * 3


def test_search_of_the_special_deck_is_seen_only_by_the_searcher():
    table = Table(slots=SHOP, specials=CHEAP).play("red 1").do("dig")
    assert [shown.name for shown in table.game.view(0).decision.cards] == ["B", "C", "D"]
    view = table.game.view(1)
    assert (view.top_special, view.decision) == (None, None)
    assert known(table.copy().do("keep B").game, 1) == known(table.do("keep D").game, 1)


def test_hand_sizes_are_public_and_hands_are_not():
    game = Table(hand=[card("Secret Plan", instant=gain(kelp=1))]).game
    assert [shown.name for shown in game.view(0).hand] == ["Secret Plan"]
    for seat in (1, None):
        view = game.view(seat)
        assert [player.hand_size for player in view.players] == [1, 3]
        assert "Secret Plan" not in view.model_dump_json()


def test_only_the_owner_is_told_what_was_drawn_or_discarded_unplayed():
    table = Table(deck=[card("Secret Plan", instant=gain(kelp=1))]).pass_turns(2)
    game = table.do("discard Secret Plan").game
    told = {
        seat: sum("Secret Plan" in line.text for line in game.log(seat)) for seat in (0, 1, None)
    }
    assert told == {0: 2, 1: 0, None: 0}
    assert game.view(1).discards == game.view(0).discards


def test_card_played_without_effect_is_seen_by_all():
    plan = card("Plan", instant=gain(kelp=1))
    game = Table(hand=[plan]).play("red 2", plan).game
    assert [shown.name for shown in game.view(None).discards] == ["Plan"]


def test_sample_redraws_hands_decks_and_luck_by_its_seed():
    game = full_game(2, 10)
    states = [game.state, *(game.sample(0, seed).state for seed in (1, 2))]
    for secret in (
        lambda state: state.players[1].hand,
        lambda state: tuple(state.deck),
        lambda state: state.specials,
        lambda state: state.chance.state,
    ):
        assert len(set(map(secret, states))) == 3
    assert game.sample(0, 1).dump() == game.sample(0, 1).dump()


def test_sample_leaves_the_game_as_it_was():
    game = full_game(3, 10)
    before = game.dump()
    game.sample(0, 1)
    assert game.dump() == before


def test_sample_leaves_an_opponent_the_special_they_were_seen_to_take():
    game = Table(slots=SHOP, specials=CHEAP).play("red 1").do("special A").game
    for seed in range(5):
        state = game.sample(1, seed).state
        assert "A" in [state.components.cards[index].name for index in state.players[0].hand]


def test_sample_keeps_the_special_deck_empty_when_all_can_see_that_it_is():
    crowns = [card(f"Crown {n}", cost=3, scoring=gain(points=1)) for n in range(3)]
    table = Table(
        slots=[slot("red", both(*[TAKE_SPECIAL] * 4))], specials=CHEAP[:1], face_up=crowns
    )
    table.play("red 1").do("dig", "keep A", "special Crown 0", "special Crown 1", "special Crown 2")
    table.pass_turns().do("discard Crown 0", "discard Crown 1", "discard Blank", "discard Blank")
    assert table.game.view(1).top_special is None
    assert table.game.sample(1, 0).view(1) == table.game.view(1)
