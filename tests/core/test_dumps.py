"""Dumps: old ones still open, and damaged ones are refused with the reason."""

import json
from pathlib import Path

import pytest

import core
from core.dumps import DumpFormat
from tests.core.cities.games import play_out
from tests.core.cities.table import PLENTY, Table, card
from tests.core.undermined import games as undermined_games
from tests.core.undermined import table as mine

FIXTURES = Path(__file__).parent / "fixtures"


def test_save_of_format_1_opens_in_mid_card_and_plays_to_the_end():
    game = core.load_game((FIXTURES / "cities-format-1.json").read_bytes())
    (seat,) = game.waiting()
    view = game.view(seat)
    assert (view.round, view.scores, view.played_card.name) == (5, [0, 0, 0], "Prefab Kit")
    assert view.decision.topic == "do"
    assert len(play_out(game, 1).winners()) == 1


def test_save_of_format_1_opens_in_mid_deal_and_plays_to_the_end():
    table = mine.Table()
    table.game = game = core.load_game((FIXTURES / "undermined-format-1.json").read_bytes())
    assert (game.turn, game.scores(), game.waiting()) == (10, [1, 0, 0], [1])
    assert (game.view(1).decision.topic, table.dollars) == ("deal", [0, 23, 10])
    assert table.do("accept").dollars == [0, 25, 8]
    assert game.view(None).players[1].helping
    assert len(undermined_games.play_out(game, 1).winners()) == 1


KIT = card("Kit", "red", instant={"build": "lab", "times": 2})


def in_mid_card():
    return Table(hand=[KIT], stock=PLENTY).play("red 1", KIT).do("build lab C3/1")


def test_save_carries_its_own_cards():
    table = in_mid_card()
    table.game = core.load_game(table.game.dump())
    table.do("build lab C3/2", "build tunnel B3-C3", "done")
    assert (table.built("lab"), table.active) == ({"C3/1", "C3/2"}, 1)


def in_mid_deal():
    """Seat 0 has picked a tool and heard an offer of help, and seat 1 is asked about a deal."""
    table = mine.Table(mine.player(5, [mine.DRILL]), mine.player(2), players=3).pass_turns(3)
    table.deal(2, "2 owes event").ask("0 pays 5", "pass")
    return table.do("propose 1", "0 pays 1", "item Drill", "0 owes help", "help", "send")


def test_save_carries_its_own_cards_and_a_deal_on_the_table():
    table = in_mid_deal()
    table.game = core.load_game(table.game.dump())
    assert (table.do("accept").items(1), table.state.helpers) == ({"Drill": 2}, (1,))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "not a saved game"),
        ('{"game": "cit', "not a saved game"),
        (b"\xff\xfe\xfd", "not a saved game"),
        ("[" * 100_000, "not a saved game"),
        ("[]", "names no game"),
        ('{"game": 1}', "names no game"),
        ('{"game": "chess"}', "no game 'chess'"),
        ('{"game": "cities"}', "unknown format None"),
        ('{"game": "cities", "format": 0}', "unknown format 0"),
        ('{"game": "cities", "format": 1}', "damaged"),
        ('{"game": "cities", "format": 999}', "format 999: update"),
        ('{"game": "undermined"}', "unknown format None"),
        ('{"game": "undermined", "format": 1}', "damaged"),
        ('{"game": "undermined", "format": 999}', "format 999: update"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_text_that_is_no_save_of_this_version_is_refused(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        core.load_game(text)


DAMAGE = [
    ("pack.era1", []),
    ("pack.slot.0.action", {"steal": 1}),
    ("state", None),
    ("state.round", 11),
    ("state.round", 5),
    ("state.phase", "over"),
    ("state.phase", "setup"),
    ("state.order", [0, 0]),
    ("state.arrivals", [5]),
    ("state.arrivals", [0, 0]),
    ("state.active", -1),
    ("state.active", 2),
    ("state.holders", []),
    ("state.holders.0", 9),
    ("state.slot", -1),
    ("state.slot", 99),
    ("state.deck", []),
    ("state.deck.0", 9999),
    ("state.contracts", [99]),
    ("state.stack", []),
    ("state.stack.0.step", "finished"),
    ("state.stack.1.step", "pay"),
    ("state.stack.-1.node", 50),
    ("state.stack.-1.cause", ["card", 9999]),
    ("state.log.0.4", [9999]),
    ("state.players", []),
    ("state.players.0.stock.0", -1),
    ("state.players.0.board", [9, False]),
    ("state.players.0.metropolises.0", 99),
    ("state.players.0.used", [9999]),
    ("state.players.1.shown", [9999]),
    ("state.players.0.built.0", 0),
    ("state.players.0.built.2", 1 << 30),
    ("state.players.0.built.3", 1 << 40),
    ("state.players.0.upgraded.3", 1),
]


DAMAGE_IN_MID_DEAL = [
    ("pack.white", []),
    ("pack.event.0.effects", [{"do": "steal"}]),
    ("state", None),
    ("state.target", 0),
    ("state.over", True),
    ("state.active", 3),
    ("state.stage", 9),
    ("state.stage", 0),
    ("state.tool", -1),
    ("state.tool", 9999),
    ("state.uses", {}),
    ("state.extra_dice", 9999),
    ("state.buried", 99),
    ("state.rocks", []),
    ("state.events.0", 9999),
    ("state.shop.0", 0),
    ("state.helpers", [7]),
    ("state.offers.0.0", 7),
    ("state.promises.0.0", 7),
    ("state.promises.0.1", 7),
    ("state.roll.2", 9999),
    ("state.roll.4", [6]),
    ("state.roll.5", [[7, 1]]),
    ("state.stack", []),
    ("state.stack.0.0", "finished"),
    ("state.stack.0.2", 9999),
    ("state.stack.-1.1", 7),
    ("state.stack.-1.8", None),
    ("state.stack.-1.8.0", 0),
    ("state.stack.-1.8.1", 99),
    ("state.stack.-1.8.1", -99),
    ("state.stack.-1.8.2", [0]),
    ("state.stack.-1.8.3.0.2", 7),
    ("state.log.0.4", []),
    ("state.log.0.4", [9999]),
    ("state.players", []),
    ("state.players.0.dollars", -1),
    ("state.players.0.items", []),
    ("state.players.0.knock", 7),
]


@pytest.mark.parametrize(
    ("position", "path", "value"),
    [(in_mid_card, *damage) for damage in DAMAGE]
    + [(in_mid_deal, *damage) for damage in DAMAGE_IN_MID_DEAL],
    ids=lambda value: getattr(value, "__name__", str(value)),
)
def test_damaged_save_is_refused(position, path, value):
    place = data = json.loads(position().game.dump())
    *way, last = (
        int(key) if key[-1].isdigit() and key != "era1" else key for key in path.split(".")
    )
    for key in way:
        place = place[key]
    place[last] = value
    with pytest.raises(ValueError, match=r"^the save is damaged: [^\n]+$"):
        core.load_game(json.dumps(data))


def rename_coins(data):
    data["state"]["dollars"] = data["state"].pop("coins")


def add_debt(data):
    data["state"]["debt"] = 0


THIRD_FORMAT = DumpFormat("toy", [rename_coins, add_debt])


@pytest.mark.parametrize(
    ("version", "state"), [(1, {"coins": 5}), (2, {"dollars": 5}), (3, {"dollars": 5, "debt": 0})]
)
def test_dump_of_any_older_format_goes_through_the_upgrades_that_it_lacks(version, state):
    data = {"format": version, "state": state}
    with THIRD_FORMAT.reading(data):
        written = json.loads(THIRD_FORMAT.write(data["state"], "null", "{}"))
    assert (written["format"], written["state"]) == (3, {"dollars": 5, "debt": 0, "log": None})


@pytest.mark.parametrize("state", [{}, None, [], "coins"])
def test_old_dump_that_an_upgrade_cannot_read_is_called_damaged(state):
    with (
        pytest.raises(ValueError, match="damaged"),
        THIRD_FORMAT.reading({"format": 1, "state": state}),
    ):
        pass
