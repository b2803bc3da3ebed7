"""A price for any effect, building at a stated price, and effects on domes and tiles."""

from core.cities.model.state import Step
from core.cities.model.terms import Piece
from tests.core.cities.table import (
    NOTHING,
    OPEN_SLOT,
    PLENTY,
    SLOTS,
    TAKE_SPECIAL,
    USE_ACTION,
    Table,
    both,
    card,
    either,
    gain,
    slot,
)


def priced(effect, times=1, **price):
    return {"pay": price, "get": effect, "times": times}


def playing(effect, on="red 2", **position):
    """Play an instant card before a slot that gives 2 steelplast and 1 kelp."""
    made_up = card("It", on.split()[0], instant=effect)
    return Table(hand=[made_up], **position).play(on, made_up)


def test_price_is_paid_with_the_first_move_and_only_once():
    table = playing(priced({"build": "plant", "times": 2}, science=1), stock=PLENTY)
    assert table.stock == PLENTY
    table.do("build plant C3/1", "build plant C3/2")
    assert table.stock == {"credits": 18, "kelp": 21, "steelplast": 22, "science": 19}


def test_priced_effect_can_be_declined_for_nothing():
    table = playing(priced(gain(points=3), credits=1), stock={"credits": 1}).do("done")
    assert table.stock == {"credits": 1, "steelplast": 2, "kelp": 1}


def test_effect_is_offered_only_if_it_can_be_done_with_what_the_price_leaves():
    effect = priced({"build": "plant"}, credits=1)
    assert playing(effect, stock={"credits": 1}).active == 1
    assert "build plant C3/1" in playing(effect, stock={"credits": 2}).choices


def test_priced_effect_is_paid_anew_for_each_repetition():
    table = playing(priced(gain(points=2), times=2, credits=1), stock={"credits": 5})
    table.do("gain points", "gain points")
    assert (table.active, table.stock["credits"], table.points) == (1, 3, 4)


def test_prices_inside_prices_add_up():
    table = playing(priced(priced(gain(points=1), kelp=1), credits=1), stock=PLENTY)
    (choice, _) = table.game.view(0).decision.choices
    assert choice.title == "Gain 1 point, paying 1 credit and 1 kelp first"
    assert (choice.preview.stock.credits, choice.preview.stock.points) == (19, 1)


def test_a_credit_buys_the_use_of_two_action_cards():
    clerk = card("Clerk", action=gain(points=2))
    effect = priced(USE_ACTION | {"times": 2}, credits=1)
    table = playing(effect, claimed=[clerk], stock={"credits": 1})
    table.do("use Clerk", "use Assistant", "gain steelplast")
    assert table.stock == {"points": 2, "steelplast": 3, "kelp": 1}


def test_price_that_would_leave_the_slot_unusable_is_not_offered():
    effect = either(priced(gain(points=5), credits=1), gain(points=1))
    table = playing(effect, on="green 4", stock={"credits": 1}).do("gain points")
    assert (table.points, table.stock["credits"]) == (1, 1)


def test_paying_alone_is_no_part_of_a_slot():
    slots = [*SLOTS, slot("red", priced(USE_ACTION, credits=1))]
    assert "red 6" in Table(slots=slots, stock={"credits": 1}).slots()
    assert "red 6" not in Table(slots=slots, stock={"credits": 1}, assistant=False).slots()


def test_refusal_names_the_price_or_what_is_lacking_after_it():
    slots = [*SLOTS, slot("red", priced({"build": "plant"}, credits=2))]
    reasons = [
        Table(slots=slots, stock={"credits": credits}).game.view(0).decision.closed_slots["red 6"]
        for credits in (1, 2)
    ]
    assert reasons == [
        "needs 1 more credit",
        "after paying 2 credits, a desal plant needs 1 more credit",
    ]


def test_site_behind_an_unmet_price_or_condition_says_so():
    tunnel = {"build": "tunnel"}
    for gate, reason in (
        (priced(tunnel, biomatter=1), "needs 1 more biomatter"),
        ({"have": {"farm": 1}, "then": tunnel}, "needs 1 farm"),
    ):
        table = playing(either(gate, gain(kelp=1), gain(points=1)), stock=PLENTY)
        assert table.game.view(0).decision.closed_sites["B3-C3"] == reason


def test_stated_price_replaces_the_cost_and_covers_the_upgrade():
    effect = {"build": "lab", "upgraded": True, "price": {"credits": 2}}
    table = playing(effect, stock={"credits": 2}).do("build lab C3/1")
    assert (table.built("lab"), table.stock) == ({"C3/1+"}, {"steelplast": 2, "kelp": 1})


def test_discounts_and_surcharges_apply_to_a_stated_price():
    cheap = card("Cheap", permanent={"discount": {"credits": 1}, "piece": "city"})
    effect = {"build": "ordinary-city", "price": {"credits": 3}}
    sites = {"B3": {"surcharge": {"science": 1}}}
    table = playing(effect, claimed=[cheap], sites=sites, stock={"credits": 2, "science": 1})
    assert table.do("build city B3").stock == {"steelplast": 2, "kelp": 1}


def test_dome_turns_symbiotic_and_the_old_one_goes_back_to_the_supply():
    table = playing({"upgrade": "ordinary-city"}, cities="B3", symbiotic="C2", stock={"science": 1})
    supply = table.state.supply.copy()
    assert table.offered("make the city at") == {"b3 symbiotic", "c3 symbiotic"}
    table.do("make the city at c3 symbiotic")
    assert (table.built("city"), table.built("symbiotic")) == ({"B3"}, {"C2", "C3"})
    assert table.state.supply == [supply[0] + 1, supply[1] - 1, supply[2]]
    assert "science" not in table.stock


def test_dome_stays_ordinary_when_no_symbiotic_one_is_left():
    made_up = card("It", "red", instant={"upgrade": "ordinary-city", "free": True})
    table = Table(hand=[made_up])
    table.state.supply[Piece.SYMBIOTIC] = 0
    assert table.play("red 2", made_up).active == 1


def test_biodome_replaces_a_symbiotic_start_and_is_never_made_symbiotic():
    effect = {"upgrade": "ordinary-city", "free": True}
    first, second = card("First", "red", instant=effect), card("Second", "green", instant=effect)
    table = Table(hand=[first, second], biodome=True, cities="B3 C2", tunnels="B3-C3 C2-C3")
    domes = table.state.supply.copy()
    table.play("red 2", first).do("make the city at c3 symbiotic", "biodome")
    assert (table.built("symbiotic"), table.state.supply[:2]) == (set(), [domes[0] + 1, domes[1]])
    table.next_turn().play("green 1", second)
    assert table.offered("make the city at") == {"b3 symbiotic", "c2 symbiotic"}


def test_metropolis_that_nobody_has_is_taken_and_counts_as_connected():
    tile = {"name": "Spare", "connect": gain(points=1), "production": gain(science=2)}
    envoy = card("Envoy", permanent={"when": "connect-metropolis", "then": gain(points=10)})
    census = gain(credits=7) | {"per": "metropolis"}
    made_up = card("It", "red", instant=both({"do": "take-metropolis"}, census))
    table = Table(round=4, hand=[made_up], claimed=[envoy], east=tile)
    table.me.metropolises = (table.me.metropolises[0], 1, 2)
    table.state.players[1].metropolises = (table.me.metropolises[0] + 1, 3, 4)
    table.play("red 2", made_up)
    assert table.offered("take") == {"spare", "blue 3", "blue 4", "blue 5", "blue 6", "blue 7"}
    table.do("take spare")
    assert (table.points, table.stock["credits"]) == (11, 7)
    seen = table.game.view(1).players[0]
    assert [(tile.name, tile.produces) for tile in seen.annexed] == [("Spare", True)]
    assert "Spare" not in [each.name for each in seen.cards]
    assert table.end_round().stock["science"] == 2


def test_open_slot_is_borrowed_only_where_the_card_says_so():
    assert f"borrow {OPEN_SLOT}" not in playing({"borrow": "green"}).choices
    table = playing({"borrow": "green", "open": True}).do(f"borrow {OPEN_SLOT}")
    assert table.stock["credits"] == 2


def test_two_specials_are_taken_one_after_the_other():
    prizes = [card(name, cost=3, scoring=NOTHING) for name in ("One", "Two", "Three")]
    table = playing(TAKE_SPECIAL | {"times": 2}, face_up=prizes).do("special One")
    assert table.asking is Step.DO
    assert table.do("special Three").hand[:2] == ["One", "Three"]
