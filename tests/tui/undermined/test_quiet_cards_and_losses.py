"""Events that are asked about less often, and what a peril is said to have cost."""

import random

import core
from tests.tui.driving import on_table, position, press
from tui.undermined.present import losses
from tui.undermined.present.quiet_cards import Ask, QuietCards


def test_key_for_the_rule_is_about_the_card_under_the_cursor():
    async def script(pilot, game):
        await press(pilot, "up", "i")
        screen = pilot.app.screen
        screen.point(next(spot for spot, key in screen.table.keys.items() if key == "f"))
        for rule in (Ask.IF_AIMED, Ask.NOT_YET, Ask.ALWAYS):
            await press(pilot, "x")
            assert screen.presenter.situation().quiet.rule(screen.pointer.cursor.name) is rule

    on_table("mine-turn", script)


def test_each_rule_lets_through_the_moments_that_it_says():
    game, chance, seen = core.new_game("undermined", 4, seed=2), random.Random(1), set()
    while (seats := game.waiting()) and game.turn < 25:
        view = game.view(seats[0])
        for rule in Ask if view.decision.topic == "react" else ():
            quiet = QuietCards()
            for card in view.hand:
                quiet.set(card.number, rule, view)
            seen.add((rule, view.decision.at_you, quiet.all_quiet(view)))
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
    assert {(rule, at_you) for rule, at_you, passed in seen if passed} == {
        (Ask.IF_AIMED, False),
        (Ask.NOT_YET, False),
        (Ask.NOT_YET, True),
    }
    assert len(seen) == 6


def test_card_that_waits_for_my_turn_wakes_then_and_no_sooner():
    view, quiet = position("mine-reaction").view(0), QuietCards()
    card = view.hand[0].number
    quiet.set(card, Ask.NOT_YET, view)
    for active, rule in ((2, Ask.NOT_YET), (0, Ask.ALWAYS)):
        quiet.follow(view.model_copy(update={"active": active, "turn": view.turn + 1}))
        assert quiet.rule(card) is rule


def test_every_loss_is_told_with_its_cost_and_its_cause():
    game, chance, told = core.new_game("undermined", 3, seed=5), random.Random(1), []
    while (seats := game.waiting()) and game.turn < 25:
        start = len(game.log(0))
        game.apply(seats[0], chance.choice(game.choices(seats[0])))
        lines = game.log(0)[start:]
        notices = losses.notices(lines, game.view(0))
        for line in (line for line in lines if line.cost and line.seat == 0):
            assert any(each.startswith(line.cause) and line.cost in each for each in notices)
        told += notices
    assert any("cost you $" in notice and "It says: " in notice for notice in told)
