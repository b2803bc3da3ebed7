"""What holds at every decision of any game."""

from collections import Counter
from itertools import islice

import pytest

import core
from core.cards import NO_CARD
from core.undermined.model.state import Step
from core.undermined.rules import gear
from tests.core.undermined.games import HAGGLING, WEIGHTS, decisions, full_game, play_out, wild_game

each_game = pytest.mark.parametrize(
    ("make", "players"), [(full_game, 2), (full_game, 4), (wild_game, 3), (wild_game, 6)]
)


def all_cards(state):
    found = [*state.rocks, *state.rock_discards, *state.blast, *state.shop, *state.stock]
    found += [*state.shop_discards, *state.finds, *state.find_discards, state.peril]
    found += [*state.events, *state.event_discards, *state.played]
    for p in state.players:
        found += [*p.items, *p.treasures, *p.hand, *p.shed, *p.ongoing]
    return sorted(card for card in found if card != NO_CARD)


def check(game, cards):
    state, waiting = game.state, game.waiting()
    assert all_cards(state) == cards
    limited = [c for p in state.players for c in p.items if state.components.items[c].uses]
    assert sorted(state.uses) == sorted(limited)
    assert all(uses > 0 for uses in state.uses.values())
    discarding = bool(waiting) and state.stack[-1].step is Step.LIMIT
    for seat, player in enumerate(state.players):
        assert player.dollars >= 0
        assert player.items[0] == state.components.kits[seat][0]
        assert discarding or len(player.items) <= gear.limit(state, seat)
        assert state.proposals.count(seat) <= 4
        moves = game.choices(seat)
        assert bool(moves) == (seat in waiting)
        assert len(set(moves)) == len(moves)
    assert discarding or not waiting or max(game.scores()) < state.target


def check_whole_game(game, seed, weights=WEIGHTS):
    cards, barriers = all_cards(game.state), 0
    assert len(set(cards)) == len(cards)
    for _ in decisions(game, seed, weights):
        check(game, cards)
        assert game.barriers >= barriers
        assert game.winners() == []
        barriers = game.barriers
    check(game, cards)
    assert {game.scores()[seat] for seat in game.winners()} == {max(game.scores())}
    assert max(game.scores()) >= game.state.target or not game.state.finds


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("target", [12, 15, 18])
@pytest.mark.parametrize("gold", [False, True], ids=["white", "gold"])
def test_game_ends_and_nothing_appears_vanishes_or_goes_negative(players, target, gold):
    seed = players * 100 + target * 2 + gold
    first = players if seed % 3 else "random"
    game = core.new_game("undermined", players, seed, target=target, gold=gold, first=first)
    check_whole_game(game, seed)


@pytest.mark.parametrize("seed", range(15))
def test_game_of_random_cards_holds_together_too(seed):
    check_whole_game(wild_game(2 + seed % 5, seed), seed)


@pytest.mark.parametrize("make", [full_game, wild_game])
def test_game_full_of_haggling_holds_together_too(make):
    check_whole_game(make(3, 1), 1, HAGGLING)


@each_game
def test_sample_is_a_sound_game_that_looks_the_same_to_its_seat(make, players):
    game = make(players, 1)
    cards = all_cards(game.state)
    for step, (seat, _) in enumerate(decisions(game, 1)):
        sample = game.sample(seat, step)
        check(sample, cards)
        assert sample.choices(seat) == game.choices(seat)
        if step % 19 == 0:
            assert (sample.view(seat), sample.log(seat)) == (game.view(seat), game.log(seat))
        if step % 7 == 0:
            onlookers = game.sample(step % players, step)
            for _ in islice(decisions(onlookers, step), 8):
                check(onlookers, cards)
        if step == 100:
            check_whole_game(sample, step)


@each_game
def test_game_reloaded_along_the_way_goes_on_exactly_as_before(make, players):
    game, met = make(players, 2), Counter()
    for step, (seat, move) in enumerate(decisions(game, 2)):
        stack = tuple(frame.step for frame in game.state.stack)
        met[stack] += 1
        if met[stack] == 1 or step % 25 == 0:
            text = game.dump()
            twin, after = core.load_game(text), game.copy()
            assert (twin.dump(), twin.view(seat)) == (text, game.view(seat))
            twin.apply(seat, move)
            after.apply(seat, move)
            assert twin.dump() == after.dump()
    twin = core.load_game(game.dump())
    assert (twin.view(0), twin.log(0), twin.winners()) == (
        game.view(0),
        game.log(0),
        game.winners(),
    )


def test_game_reloaded_at_every_decision_ends_the_same():
    game = wild_game(3, 7).copy(log=False)
    for _ in decisions(game, 7):
        game.state = core.load_game(game.dump()).state
    assert game.dump() == play_out(wild_game(3, 7).copy(log=False), 7).dump()


@each_game
def test_copy_is_equal_and_independent(make, players):
    game = make(players, 3)
    for step, _ in enumerate(decisions(game, 3)):
        if step % 37 == 0:
            before, idle, busy = game.dump(), game.copy(), game.copy()
            assert list(islice(decisions(busy, step), 30))
            assert game.dump() == idle.dump() == before
    assert idle.dump() == before


def test_game_without_a_log_plays_the_same():
    game = full_game(3, 4)
    quiet = play_out(game.copy(log=False), 4)
    assert quiet.dump() == play_out(game, 4).copy(log=False).dump()
    assert quiet.log(0) == []


@each_game
def test_every_choice_can_be_described_and_shown(make, players):
    game = make(players, 5)
    for step, (seat, _) in enumerate(decisions(game, 5)):
        moves = game.choices(seat)
        assert all(game.describe(seat, move) for move in moves)
        if step % 3 == 0:
            decision = game.view(seat).decision
            assert [choice.move for choice in decision.choices] == list(moves)
            assert decision.usual in moves
            assert all([decision.prompt, *decision.closed.values()])
    assert all(line.text for seat in (0, None) for line in game.log(seat))
    assert game.view(None).over
