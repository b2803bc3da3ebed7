"""What holds at every decision of any game."""

from collections import Counter

import pytest

import core
from core.cards import NO_CARD
from core.cities.model.moves import Verb, decode, encode
from core.cities.model.state import Step
from core.cities.model.terms import CITY, FARM, SYMBIOTIC, TUNNEL, Phase
from core.cities.rules import flow, steps
from core.seats import NOBODY
from tests.core.cities.games import SETUPS, decisions, full_game, label, play_out, wild_game

GAMES = [(make, players) for make in (full_game, wild_game) for players in (1, 2, 3, 4)]
each_game = pytest.mark.parametrize(("make", "players"), GAMES)


def check_cards(state):
    """Each card of the eras so far, and each Special, lies in exactly one place."""
    found = [state.card, *state.deck, *state.discards, *state.specials, *state.face_up]
    found += [*state.removed, *state.boxed]
    for p in state.players:
        found += [*p.hand, *p.shed, *p.actions, *p.permanents, *p.producers, *p.scorers, *p.kept]
    cards = state.components.cards
    expected = [index for index in range(1, len(cards)) if cards[index].era <= state.era()]
    decks = set(range(len(cards))) - set(state.components.assistants)
    assert sorted(index for index in found if index in decks) == sorted(decks & set(expected))
    drafted = [index for index in (*found, *state.draft) if index in state.components.draft]
    assert len(set(drafted)) == len(drafted)
    assert {cards[index].era for index in (*state.deck, *state.discards)} <= {state.era()}
    assert {cards[index].cost for index in state.specials} <= {1, 2}


def check_pieces(state):
    players = state.players
    built = [
        sum(p.built[piece].bit_count() for p in players) for piece in (CITY, SYMBIOTIC, TUNNEL)
    ]
    built[CITY] -= sum(p.biodome for p in players)
    totals = [left + used for left, used in zip(state.supply, built, strict=True)]
    assert totals == [17, {1: 9, 2: 7, 3: 10, 4: 13}[len(players)], 47]
    assert min(state.supply) >= 0
    tiles = [tile for player in players for tile in player.metropolises + player.annexed]
    assert len(set(tiles)) == len(tiles)
    for player in players:
        city, symbiotic, _, farms, plants, labs = player.built
        assert not (city & symbiotic or farms & plants or farms & labs or plants & labs)
        assert not (farms | plants | labs) & player.board.sites[FARM].closed
        assert not any(up & ~on for up, on in zip(player.upgraded, player.built, strict=True))


def check(game):
    check_cards(game.state)
    check_pieces(game.state)
    for seat, player in enumerate(game.state.players):
        assert min(player.stock) >= 0
        assert len(player.actions) <= 4
        assert set(player.used) <= set(player.actions)
        moves = game.choices(seat)
        assert bool(moves) == (seat in game.waiting())
        assert len(set(moves)) == len(moves)


def check_whole_game(game, seed):
    barriers = 0
    for _ in decisions(game, seed):
        check(game)
        assert game.barriers >= barriers
        assert game.winners() == []
        barriers = game.barriers
    check(game)
    assert (game.state.phase, game.turn) == (Phase.OVER, 30 * game.players)
    if game.players > 1:
        assert [game.scores()[seat] for seat in game.winners()] == [max(game.scores())]


@pytest.mark.parametrize("setup", SETUPS, ids=label)
def test_game_ends_and_nothing_appears_vanishes_or_goes_negative(setup):
    seed = SETUPS.index(setup)
    check_whole_game(core.new_game("cities", seed=seed, **setup), seed)


@pytest.mark.parametrize("seed", range(12))
def test_game_of_random_effects_holds_together_too(seed):
    check_whole_game(wild_game(1 + seed % 4, seed), seed)


@each_game
def test_sample_is_a_sound_game_that_looks_the_same_to_its_seat(make, players):
    game = make(players, 1)
    for step, _ in enumerate(decisions(game, 1)):
        seat = step % players
        sample = game.sample(seat, step)
        check(sample)
        assert (sample.waiting(), sample.choices(seat)) == (game.waiting(), game.choices(seat))
        if step % 31 == 0:
            assert (sample.view(seat), sample.log(seat)) == (game.view(seat), game.log(seat))
        if step % (97 * players) == 13 * players:
            check_whole_game(sample, step)


@each_game
def test_game_reloaded_along_the_way_goes_on_exactly_as_before(make, players):
    game, twin, met = make(players, 2), make(players, 2), Counter()
    for seat, move in decisions(game, 2):
        stack = tuple(frame.step for frame in game.state.stack)
        met[stack] += 1
        if players == 1 or met[stack] == 1:
            text = twin.dump()
            twin = core.load_game(text)
            assert twin.dump() == text
        assert twin.choices(seat) == game.choices(seat)
        twin.apply(seat, move)
    twin = core.load_game(twin.dump())
    assert (twin.dump(), twin.view(0), twin.log(0)) == (game.dump(), game.view(0), game.log(0))


@each_game
def test_copy_is_equal_and_independent(make, players):
    game = make(players, 3)
    for step, (seat, move) in enumerate(decisions(game, 3)):
        if step % (17 * players) == 0:
            before, idle, busy = game.dump(), game.copy(), game.copy()
            busy.apply(seat, move)
            for _ in zip(range(40), decisions(busy, step), strict=False):
                pass
            assert game.dump() == before
    assert idle.dump() == before


@pytest.mark.parametrize("players", [1, 3])
def test_game_without_a_log_plays_the_same(players):
    game = full_game(players, 4)
    quiet = play_out(game.copy(log=False), 4)
    assert quiet.dump() == play_out(game, 4).copy(log=False).dump()
    assert quiet.log(0) == []


@each_game
def test_every_choice_can_be_described_and_shown(make, players):
    game = make(players, 5)
    for step, (seat, _) in enumerate(decisions(game, 5)):
        moves = game.choices(seat)
        assert all(game.describe(seat, move)[0].isupper() for move in moves)
        if step % (2 * players - 1) == 0:
            decision = game.view(seat).decision
            assert tuple(choice.move for choice in decision.choices) == moves
            assert decision.usual in moves
            assert all([decision.prompt, *decision.closed_slots.values()])
            assert all(decision.closed_sites.values())
    assert all(line.text for seat in (0, None) for line in game.log(seat))


def can_finish(state, move):
    """Whether any series of moves after this one does a part of the slot, trying them all."""
    after = state.copy(keep_log=False)
    steps.answer(after, move)
    moves = steps.run(after, stop=Step.SLOT)
    if not moves and after.stack and after.stack[-1].step is Step.SLOT:
        # Nothing that follows the slot may pass for a part of it.
        after.stack, after.contracts, after.biodome = after.stack[-1:], (), False
        moves = steps.run(after)
    if moves and after.stack[-1].is_obligation():
        return False
    if not after.slot_ahead and not after.slot_owed and not after.has_obligation():
        return True
    return any(can_finish(after, next_move) for next_move in reversed(moves))


@pytest.mark.parametrize("seed", range(24))
def test_no_obligation_is_ever_dropped(seed, monkeypatch):
    def answer(state, move, answer=steps.answer):
        assert state.log is None or not state.stack[-1].is_obligation()
        answer(state, move)

    monkeypatch.setattr(steps, "answer", answer)
    assert play_out(wild_game(1 + seed % 2, seed), seed).waiting() == []


def refills_the_special_deck(state, move):
    """A Special that doesn't match gives the slot no help, not even by being there to take."""
    verb, card, slot = decode(move).verb, decode(move).card, decode(move).slot
    if verb not in (Verb.PLAY, Verb.CLONE) or card == NO_CARD or state.specials:
        return False
    facts = state.components.cards[card]
    return facts.cost in (1, 2) and facts.colour is not state.components.slots[slot].colour


def outlasts_the_search(state, move):
    """Whether more positions follow before the slot than the engine is willing to try."""
    pending = [(state, move)]
    for _ in range(2000):
        if not pending:
            return False
        before, move = pending.pop()
        after = before.copy(keep_log=False)
        steps.answer(after, move)
        pending += [(after, each) for each in steps.run(after, stop=Step.SLOT)]
    return True


def unfiltered_moves(state):
    if state.stack[-1].step is not Step.PLAY:
        return steps.run(state.copy(keep_log=False))
    player, moves = state.player(), []
    cloning = len(state.players) == 4 and state.cloner == NOBODY and player.stock[0] > 0
    for slot in (*state.components.side(len(state.players)), state.components.open_slot):
        holder = state.holders[slot]
        if holder == NOBODY or (cloning and holder != state.active):
            verb = Verb.PLAY if holder == NOBODY else Verb.CLONE
            moves += [encode(verb, card, slot) for card in player.hand or [NO_CARD]]
    return moves


@each_game
def test_choices_are_exactly_those_after_which_the_turn_can_be_finished(make, players):
    game, withheld = make(players, 6), 0
    for seat, _ in decisions(game, 6):
        state = game.state
        if state.stack and (state.slot_ahead or state.has_obligation() or state.at(Step.PLAY)):
            moves = unfiltered_moves(state)
            offered, sound = set(game.choices(seat)), {m for m in moves if can_finish(state, m)}
            assert offered <= sound
            for move in sound - offered:
                assert refills_the_special_deck(state, move) or outlasts_the_search(state, move)
            withheld += len(moves) - len(game.choices(seat))
    assert withheld > 0


@pytest.mark.parametrize("seed", range(4))
def test_move_in_a_copy_for_this_turn_leaves_the_rivals_that_it_shares_alone(seed):
    game = wild_game(2, seed).copy(log=False)
    for _, move in decisions(game, seed):
        state = game.state
        if state.phase is Phase.TURNS and not state.producing():
            rival = state.players[1 - state.active]
            before = (rival.hand, rival.shed, rival.shown, rival.stock.copy())
            flow.play(state.copy_for_this_turn(), state.active, move, Step.END_TURN)
            assert (rival.hand, rival.shed, rival.shown, rival.stock) == before
