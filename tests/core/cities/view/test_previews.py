"""Previews, the forecast of the final score, routes, and the reasons for what is closed."""

import random

import core
from tests.core.cities.table import Table, card, gain


def steps(players=2, seed=3):
    game, chance = core.new_game("cities", players, seed), random.Random(seed)
    while seats := game.waiting():
        move = chance.choice(game.choices(seats[0]))
        yield game, seats[0], move
        game.apply(seats[0], move)


def test_preview_is_what_the_move_leaves():
    compared = 0
    for game, seat, move in steps():
        choice = next(c for c in game.view(seat).decision.choices if c.move == move)
        if choice.preview and not choice.match:
            after = game.copy()
            after.apply(seat, move)
            view = after.view(seat)
            assert choice.preview.ends_turn == (after.turn != game.turn or view.phase != "turns")
            if view.round == game.view(seat).round and view.phase == "turns":
                assert choice.preview.stock == view.players[seat].stock
                assert choice.preview.final_score == view.players[seat].final_score
                compared += 1
    assert compared > 50


def test_forecast_before_the_end_is_the_final_score():
    table = Table(round=10, claimed=[card("Pond", production=gain(points=2))], stock={"credits": 9})
    foretold = table.game.final_scores()
    assert table.end_round().game.scores() == foretold


def test_route_counts_the_missing_tunnels_and_their_cost():
    routes = Table().game.view(0).routes
    assert "C3" not in routes
    assert (len(routes["C2"].tunnels), routes["C2"].cost) == (1, "1 credit and 1 steelplast")
    assert [len(routes[place].tunnels) for place in ("A1", "east", "brown")] == [2, 3, 4]


def test_every_slot_is_on_offer_or_has_a_reason():
    for game, seat, _ in steps(players=4):
        view = game.view(seat)
        if view.decision.topic == "play" and game.turn % 3 == 0:
            offered = {choice.slot for choice in view.decision.choices}
            assert offered | set(view.decision.closed_slots) == {slot.name for slot in view.slots}
        assert view.decision.closed_else
