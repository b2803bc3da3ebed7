"""Plays every built-in card, metropolis and contract, and compares the result with its TOML."""

from collections import Counter

import pytest

from core.cities.model.state import Step
from core.cities.rules.turn import hand_limit
from core.packs.loader import built_in_data
from tests.core.cities.oracle import (
    COSTS,
    COUNTS,
    POSITION,
    SLOT_SCIENCE,
    STOCK,
    Oracle,
    holdings,
    pieces,
    reached,
    stocked_table,
    tally,
)
from tests.core.cities.table import NOTHING, USE_ACTION, Table, card, gain, slot

DATA = built_in_data("cities")
CARDS = [spec for deck in ("era1", "era2", "era3", "special") for spec in DATA[deck]]
WORDS = {"city": "ordinary-city", "symbiotic": "symbiotic-city"}


def each(specs):
    return pytest.mark.parametrize("spec", specs, ids=lambda spec: spec["name"])


def of_kind(kind, having=None):
    return each([s for s in CARDS if kind in s and (having is None or having in s[kind])])


def counts_with(spec):
    """What there is to count once the card lies in front of the player."""
    more = {f"{kind}-card": kind in spec for kind in ("action", "permanent", "production")}
    more["special"] = "cost" in spec
    return {what: count + more.get(what, 0) for what, count in COUNTS.items()}


def start_playing(spec, **changes):
    """Play the card on its colour's first slot. Gives the table, and what that is worth so far."""
    table = stocked_table(hand=[spec], **changes)
    before = holdings(table)
    table.play(f"{spec['colour']} 1", spec, "slot first")
    if "cost" in spec:
        table.do("buy")
    return (
        table,
        before,
        {"science": SLOT_SCIENCE[spec["colour"], 1], "credits": -spec.get("cost", 0)},
    )


def claim(spec, **changes):
    table, before, change = start_playing(spec, **changes)
    assert reached(table, before) == {tally(change)}
    assert spec["name"] in table.claimed
    return table


def take(table, name):
    """Take a slot in seat 0's next turn. Gives what was held before, less the card played."""
    before = holdings(table.next_turn())
    table.play(name)
    return before | {"cards": before["cards"] - 1}


@of_kind("instant")
def test_instant_card_has_its_effect(spec):
    table, before, change = start_playing(spec)
    expected = Oracle(played_on=(spec["colour"], 1)).expected(spec["instant"], change)
    assert reached(table, before) == expected
    assert tally(change) not in expected


@each(DATA["draft"])
def test_assistant_has_its_effect_when_used(spec):
    helper = card(spec["name"], action=spec["action"])
    table = claim(helper, more_slots=[slot("green", USE_ACTION)])
    before = take(table, "green 4")
    table.do(f"use {spec['name']}")
    oracle = Oracle(counts_with(helper), played_on=("green", 1))
    assert reached(table, before) == oracle.expected(spec["action"]) != {tally()}


@of_kind("action")
def test_action_card_has_its_effect_when_used(spec):
    table = claim(spec, more_slots=[slot("green", USE_ACTION)])
    before = take(table, "green 4")
    table.do(f"use {spec['name']}")
    oracle = Oracle(counts_with(spec), played_on=(spec["colour"], 1))
    assert reached(table, before) == oracle.expected(spec["action"]) != {tally()}


@of_kind("permanent", "hand")
def test_card_raises_the_hand_limit(spec):
    table, plain = claim(spec), stocked_table()
    raised = hand_limit(table.state.components, table.me) - hand_limit(
        plain.state.components, plain.me
    )
    assert raised == spec["permanent"]["hand"]


@of_kind("permanent", "discount")
def test_discount_lowers_the_cost_of_its_pieces_only(spec):
    ability = spec["permanent"]
    table = claim(spec, more_slots=[slot("green", {"build": ["city", "structure"]})])
    before = take(table, "green 4")
    discounts = dict.fromkeys(pieces(ability["piece"]), ability["discount"])
    assert reached(table, before) == {
        tally({piece: 1}, less=Counter(cost) - Counter(discounts.get(piece, {})))
        for piece, cost in COSTS.items()
    }


def occasions(trigger):
    """Each way to set a trigger off once: a slot's action, the first moves in it, the position."""
    when = trigger["when"]
    tunnel, pay = {"build": "tunnel"}, "biomatter for 0 kelp and 0 steelplast"
    if trigger.get("within") == "turn":
        moves = ["build tunnel B1-C1", pay, "build tunnel A1-B1", pay]
        return [(tunnel | {"times": 2}, moves, {})]
    if "nth" in trigger:  # C2 has a farm and a plant
        return [({"build": "farm"}, ["build farm C2/3", pay], {})]
    if when in ("build", "upgrade"):
        return [({when: WORDS.get(piece, piece)}, [], {}) for piece in pieces(trigger["piece"])]
    unlinked = {"tunnels": POSITION["tunnels"].replace(" C1-east", "")}
    unconnected = {"cities": POSITION["cities"] + " B1"}
    return {
        "connect-city": [(tunnel, ["build tunnel B1-C1", pay], unconnected)],
        "connect-metropolis": [(tunnel, ["build tunnel C1-east", pay], unlinked)],
        "pair": [({"upgrade": "farm"}, ["upgrade farm C3/2"], {"farms": "C3+ C3 B3"})],
        "advance": [(gain(steps=1), [], {})],
        "reach": [(gain(steps=5 - trigger.get("space", 0)), [], {})],
        "slot-gives": [(gain(**{trigger.get("resource", "kelp"): 1}), [], {})],
    }.get(when, [(gain(kelp=1), [], {})])


@of_kind("permanent", "when")
def test_trigger_has_its_effect_on_each_of_its_occasions(spec):
    trigger, oracle = spec["permanent"], Oracle(counts_with(spec))
    colour = trigger.get("colour", "green")
    for action, moves, position in occasions(trigger):
        other = card("Other", "red" if colour != "red" else "green", instant=NOTHING)
        table = stocked_table([slot(colour, action)], spare=[spec], hand=[other], **position)
        if name := trigger.get("slot"):
            action = gain(science=SLOT_SCIENCE[name.split()[0], int(name.split()[1])])
        before = holdings(table.arrange(claimed=[spec]))
        table.play(name or f"{colour} 4", other, "skip card").do(*moves)
        assert reached(table, before) == oracle.expected({"all": [action, trigger["then"]]})


def extra(table, plain):
    return tally(table.stock, less=plain.stock)


@of_kind("production")
def test_production_card_adds_its_yield(spec):
    table = claim(spec, round=4).arrange(stock=STOCK).end_round()
    ends = [table]
    if table.asking is Step.YIELD:
        ends = [table.copy().do(words) for words in table.choices - {"done"}]
    expected = Oracle(counts_with(spec)).expected(spec["production"])
    plain = stocked_table(round=4).end_round()
    assert {extra(end, plain) for end in ends} == expected != {tally()}


def scored(table, name):
    """A line of the final scoring, which is checked to add up to the score."""
    view = table.game.view(0)
    lines = [item for report in view.reports for item in report.items[0]]
    assert STOCK["points"] + sum(item.change.points for item in lines) == view.scores[0]
    (line,) = (item for item in view.reports[-1].items[0] if item.label == name)
    return tally(line.change.model_dump())


@of_kind("scoring")
def test_end_scoring_card_scores(spec):
    table = claim(spec, round=10).end_round()
    ends = (
        [table]
        if not table.game.waiting()
        else [table.copy().do(words) for words in table.choices - {"done"}]
    )
    expected = Oracle(counts_with(spec)).expected(spec["scoring"])
    assert {scored(end, spec["name"]) for end in ends} == expected != {tally()}


@each(DATA["blue"])
def test_blue_metropolis_acts_on_connection_and_in_production(spec):
    tunnel, oracle = {"build": "tunnel"}, Oracle()
    unlinked = POSITION["tunnels"].replace(" C1-east", "")
    table = stocked_table([slot("green", tunnel)], east=spec, tunnels=unlinked)
    before = take(table, "green 4")
    table.do("build tunnel C1-east", "biomatter for 0 kelp and 0 steelplast")
    on_connection = {"all": [tunnel, spec["connect"]]} if "connect" in spec else tunnel
    assert reached(table, before) == oracle.expected(on_connection)

    table, plain = stocked_table(round=4, east=spec), stocked_table(round=4)
    produced = extra(table.end_round(), plain.end_round())
    assert {produced} == oracle.expected(spec.get("production", gain()))


@each(DATA["brown"])
def test_brown_metropolis_scores(spec):
    tunnels = POSITION["tunnels"] + " A1-A2 A1-brown A1-brown2"
    table = stocked_table(round=10, brown=spec, tunnels=tunnels).end_round()
    expected = Oracle(COUNTS | {"tunnel": 12, "metropolis": 3}).expected(spec["scoring"])
    best = max(expected, key=lambda outcome: dict(outcome).get("points", 0))
    assert scored(table, spec["name"]) == best != tally()


@each(DATA["contract"])
def test_contract_gives_its_reward_to_a_player_who_meets_it(spec):
    table = stocked_table(contracts=[spec])
    before = take(table, "green 1")
    assert reached(table, before) == Oracle().expected(spec["reward"], {"science": 1})
    assert Table(contracts=[spec]).pass_turns().me.contracts == ()


def test_oracle_counts_its_position_as_the_engine_does():
    for what, count in COUNTS.items():
        census = card("Census", "red", instant=gain(points=1) | {"per": what})
        table, _, _ = start_playing(census)
        assert table.points == STOCK["points"] + count, what
