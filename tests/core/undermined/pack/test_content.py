"""The built-in cards: how many there are, how varied, and those fixed by the printed game."""

from statistics import mean

from core.undermined.model.terms import Aim, ItemKind, Moment, Op, Trait
from core.undermined.pack.schema import PACKS
from core.undermined.text import card_text

COMPONENTS = PACKS.built_in()
WHITE = [card for card in COMPONENTS.rocks.values() if not card.gold]
GOLD = [card for card in COMPONENTS.rocks.values() if card.gold]
SHOP = {COMPONENTS.items[card] for card in COMPONENTS.stock}
EVENTS = set(COMPONENTS.events.values())


def named(deck, name):
    (card,) = {card for card in deck.values() if card.name == name}
    return card


def test_box_holds_220_cards():
    assert (sum(map(len, COMPONENTS.kits)), len(WHITE), len(GOLD), len(COMPONENTS.stock)) == (
        18,
        36,
        18,
        46,
    )
    assert (
        len(COMPONENTS.treasures) + len(COMPONENTS.perils),
        len(COMPONENTS.events),
        len(COMPONENTS.names),
    ) == (
        52,
        50,
        220,
    )


def test_a_little_under_half_the_finds_are_perils():
    assert 21 <= len(COMPONENTS.perils) <= 25


def test_cards_are_varied():
    assert len(SHOP) >= 24
    assert {card.kind for card in SHOP} == set(ItemKind)
    assert len(set(COMPONENTS.treasures.values())) >= 12
    assert len(set(COMPONENTS.perils.values())) >= 10
    assert len(EVENTS) >= 26
    assert len([card for card in EVENTS if card.traits]) >= 6


def test_different_cards_have_different_names():
    decks = (COMPONENTS.items, COMPONENTS.treasures, COMPONENTS.perils, COMPONENTS.events)
    cards = {card for deck in decks for card in deck.values()}
    assert len({card.name for card in cards}) == len(cards)


def test_every_card_has_a_text():
    assert all(
        card_text.card_text(COMPONENTS, n)
        for n in range(len(COMPONENTS.names))
        if n not in COMPONENTS.rocks
    )


def test_every_moment_has_events_that_help_and_events_that_hinder():
    def helps(effect):
        return effect.op in (Op.GAIN, Op.SHIELD) or (effect.op is Op.MODIFY and effect.amount > 0)

    def hinders(effect):
        return effect.op in (Op.PAY, Op.PAY_YOU, Op.SPREAD, Op.CANCEL) or effect.amount < 0

    for test in (helps, hinders):
        aimed = [card for card in EVENTS if card.effects and card.aim is not Aim.YOU]
        assert {card.moment for card in aimed if test(card.effects[0])} == set(Moment)


def test_starting_items_are_as_printed():
    pick, gear, tnt = (COMPONENTS.items[card] for card in COMPONENTS.kits[0])
    assert (pick.bonus, pick.dice, pick.uses, pick.fee, pick.fixed) == (0, 0, None, 0, True)
    assert (gear.traits, gear.uses) == ({Trait.PROTECTS: 1}, 1)
    assert (tnt.kind, tnt.bonus, tnt.uses) == (ItemKind.EXPLOSIVE, 10, 1)


def test_fossil_and_poison_gas_are_as_printed():
    fossil = named(COMPONENTS.treasures, "Fossil")
    assert (fossil.value, fossil.points) == (14, 3)
    assert named(COMPONENTS.perils, "Poison Gas").effects == ((Op.PAY, 10, False),)


def test_rocks_of_the_printed_example_are_in_the_white_deck():
    assert {(8, 2, 0), (10, 0, 1)} <= {(c.hardness, c.dollars, c.reveals) for c in WHITE}
    assert 12 in {card.hardness for card in WHITE}


def test_gold_rocks_are_harder_and_pay_better():
    for measure in ("hardness", "dollars", "reveals"):
        white, gold = (mean(getattr(card, measure) for card in deck) for deck in (WHITE, GOLD))
        assert gold > white


def test_two_dice_alone_can_mine_any_white_rock():
    assert max(card.hardness for card in WHITE) <= 12


def test_treasure_items_cost_more_than_most():
    prices = sorted(COMPONENTS.items[card].price for card in COMPONENTS.stock)
    assert min(card.price for card in SHOP if card.points) > prices[len(prices) // 2]


def test_some_item_raises_the_limit():
    assert any(card.traits.get(Trait.SLOTS, 0) > 0 for card in SHOP)
