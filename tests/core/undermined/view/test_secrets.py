"""A seat learns nothing from what it can't see, and its samples agree with what it can."""

from random import Random

import pytest

from core.chance import Chance
from core.dumps import fields_of
from core.undermined.model.state import Step
from core.undermined.rules import reactions
from core.undermined.save import _Player
from tests.core.undermined.games import decisions, full_game, wild_game
from tests.core.undermined.table import (
    BOOST,
    GIFT,
    HEX,
    TNT,
    VETO,
    Table,
    blank,
    do,
    on_roll,
    player,
    rock,
)


def known(game, seat):
    """All that a seat can find out."""
    found = [game.view(seat), game.log(seat), game.barriers]
    return found if seat is None else [*found, game.choices(seat), game.sample(seat, 7).dump()]


def with_other_secrets(game, seat, random):
    """A twin with other hands, discards, decks, rewards and luck, and others muted or asked."""
    twin = game.copy()
    state, rocks = twin.state, game.state.components.rocks
    others = [person for other, person in enumerate(state.players) if other != seat]
    events = [*state.events, *(card for p in others for card in p.hand + p.shed)]
    swap = {}
    for pile in (events, state.stock, state.finds):
        swap |= zip(pile, random.sample(pile, len(pile)), strict=True)

    def swapped(pile):
        return tuple(swap.get(card, card) for card in pile)

    state.events, state.stock, state.finds = map(swapped, (state.events, state.stock, state.finds))
    for person in others:
        person.hand, person.shed = swapped(person.hand), swapped(person.shed)
        person.muted = random.random() < 0.3
    deck, unseen = list(state.rocks), range(1, len(state.rocks) - state.buried)
    for _ in range(10 * len(deck)):
        a, b = random.randrange(len(deck)), random.randrange(len(deck))
        if rocks[deck[a]].hardness == rocks[deck[b]].hardness or (a in unseen and b in unseen):
            deck[a], deck[b] = deck[b], deck[a]
    state.rocks, state.chance = tuple(deck), Chance(random.getrandbits(64))
    state.stack = [f for f in state.stack if f.step is not Step.REPLY or f.seat == seat]
    if (top := state.stack[-1]).step is Step.REACT:
        asked = [other for other in reactions.able(state, top) if other != seat]
        if seat in top.seats:
            asked.append(seat)
        own = tuple(reply for reply in top.replies if reply[0] == seat)
        state.stack[-1] = top.asking(tuple(asked), own)
    return twin


@pytest.mark.parametrize("make", [full_game, wild_game])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_hidden_cards_and_luck_make_no_difference_to_a_seat(make, players):
    game, random = make(players, 1), Random(8)
    for step, _ in enumerate(decisions(game, 8)):
        if step % (3 * players + 1) == 0:
            seat = random.choice([*range(players), None])
            assert known(with_other_secrets(game, seat, random), seat) == known(game, seat)


def alike(tables, *seats):
    first, *rest = [[known(table.game, seat) for seat in seats] for table in tables]
    return rest == [first] * len(rest)


def test_hand_sizes_are_public_and_hands_are_not():
    game = Table(player(hand=[blank("Secret Plan")])).game
    assert [shown.name for shown in game.view(0).hand] == ["Secret Plan"]
    for seat in (1, None):
        assert [shown.hand_size for shown in game.view(seat).players] == [1, 0]
        assert "Secret Plan" not in game.view(seat).model_dump_json()


def test_everyone_sees_money_points_items_treasures_and_ongoing_events():
    game = full_game(3, 2)
    for step, _ in enumerate(decisions(game, 2)):
        if step % 40 == 0:
            view = game.view(step % 3)
            assert view.scores == game.scores()
            for shown, real in zip(view.players, game.state.players, strict=True):
                cards = shown.items + shown.treasures + shown.ongoing
                assert tuple(c.number for c in cards) == real.items + real.treasures + real.ongoing
                assert [c.uses for c in shown.items] == list(map(game.state.uses.get, real.items))
                assert shown.dollars == real.dollars


def test_only_the_owner_is_told_what_was_drawn_or_discarded_unplayed():
    table = Table(player(hand=[blank("Secret A"), blank("Secret B")]), events=[blank("Secret C")])
    game = table.do("swap").game
    told = [sum("Secret" in line.text for line in game.log(seat)) for seat in (0, 1, None)]
    assert told == [3, 0, 0]
    assert "Secret" not in game.view(1).model_dump_json()


def test_whichever_events_a_rival_discards_looks_the_same():
    tables = [
        Table(player(hand=[GIFT, HEX, VETO])).do("swap", f"discard {one}", f"discard {another}")
        for one, another in [("Gift", "Hex"), ("Veto", "Gift")]
    ]
    assert alike(tables, 1, None)


def before_a_roll(*moves):
    """Seats 1, 2 and 3 are asked."""
    people = player(), player(hand=[HEX, VETO]), player(hand=[BOOST]), player(hand=[HEX])
    return Table(*people, player(hand=[VETO])).mine(1, 2).do(*moves)


def test_nobody_sees_who_else_is_asked_to_react():
    game = before_a_roll().game
    assert [game.view(seat).waiting for seat in (0, 1, 2, None)] == [[], [1], [2], []]
    assert game.view(0).reacting


def test_replies_and_muting_stay_hidden_until_all_have_answered():
    replies = ["2: pass", "2: mute", "2: play Boost", "2: propose 0"]
    assert alike([before_a_roll(), *map(before_a_roll, replies)], 0, 1, None)


@pytest.mark.parametrize("first", ["1: play Hex", "1: propose 0"])
def test_later_reply_stays_hidden_while_an_earlier_one_is_dealt_with(first):
    replies = ["2: pass", "2: mute", "2: play Boost"]
    assert alike([before_a_roll(first, reply, "3: pass") for reply in replies], 0, 1, 4, None)


def test_no_trace_is_left_of_who_passed_or_whether_anyone_was_asked():
    tables = [Table(player(), player(hand=[HEX])) for _ in range(3)]
    tables[0].state.players[1].muted = True
    tables[0].mine(1, 2)
    tables[1].mine(1, 2).do("pass")
    tables[2].mine(1, 2).do("mute")
    assert alike(tables, 0, None)


def test_draft_is_hidden_until_it_is_sent():
    drafts = [[], ["0 pays 1"], ["0 pays 5", "item TNT", "1 owes help"]]
    assert alike([Table(player(5, [TNT])).do("propose 1", *terms) for terms in drafts], 1, None)


def test_sample_keeps_the_seats_own_reply_and_draft():
    sample = before_a_roll("2: play Boost").game.sample(2, 1)
    while sample.view(2).roll is None:
        sample.apply(sample.waiting()[0], 0)
    assert sample.view(2).roll.bonus == 2
    game = Table(player(5)).do("propose 1", "0 pays 5").game
    assert game.sample(0, 1).view(0) == game.view(0)


def test_sample_of_a_pause_asks_someone_who_can_react():
    game = Table(player(), player(hand=[on_roll("Rare", "after", do("reroll"))])).mine(1, 2).game
    for seed in range(10):
        sample = game.sample(0, seed)
        assert (sample.view(0), sample.choices(1)) == (game.view(0), game.choices(1))


def test_sample_redraws_hands_decks_and_luck_by_its_seed():
    game = full_game(2, 10)
    before, states = game.dump(), [game.state, *(game.sample(0, seed).state for seed in (1, 2))]
    for secret in ("rocks", "stock", "finds", "events"):
        assert len({getattr(state, secret) for state in states}) == 3
    assert len({state.players[1].hand for state in states}) == 3
    assert len({state.chance.state for state in states}) == 3
    assert (game.sample(0, 1).dump(), game.dump()) == (game.sample(0, 1).dump(), before)


def test_sample_keeps_the_top_rocks_hardness_but_not_its_reward():
    game = Table(rocks=[rock(8, dollars=1), rock(9), rock(8, dollars=5)]).game
    tops = {game.state.components.rocks[game.sample(0, seed).state.rocks[0]] for seed in range(20)}
    assert sorted((top.hardness, top.dollars) for top in tops) == [(8, 1), (8, 5)]


def test_sample_keeps_the_rocks_that_were_put_at_the_bottom():
    table = Table(player(2), rocks=map(rock, [11, 12, 13, 14])).do("skip").pass_turns().do("skip")
    assert table.game.view(None).piles.buried == [11, 12]
    decks = {tuple(table.names(table.game.sample(0, seed).state.rocks)) for seed in range(20)}
    assert {(deck[0], *deck[-2:]) for deck in decks} == {("rock 13", "rock 11", "rock 12")}
    assert len(decks) > 1


def test_rebuilt_rock_deck_has_no_known_bottom():
    table = Table(player(2), rocks=[rock(2), rock(3, reveals=1)], bare=["rocks"]).do("skip")
    assert table.pass_turns(2).game.view(None).piles.buried == []


def test_sample_keeps_the_discard_piles_and_the_seats_own_cards():
    game = full_game(3, 6)
    for step, (seat, _) in enumerate(decisions(game, 6)):
        if step % 20 == 0:
            real, drawn = game.state, game.sample(seat, step).state
            for pile in ("rock_discards", "shop_discards", "find_discards", "event_discards"):
                assert getattr(drawn, pile) == getattr(real, pile)
            assert fields_of(drawn.players[seat], _Player) == fields_of(real.players[seat], _Player)
