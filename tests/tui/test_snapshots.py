"""A picture of every screen, at both sizes."""

import pytest

from net.protocol import Chat, Join
from tests.net.hosting import hall_of, hosting, table
from tests.tui.driving import LARGE, SMALL, position, press, seated, text, until
from tui.app import Undercities
from tui.session import Session

sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x40"])

FROM_HOME = {
    "home": "",
    "new_game": "enter down right down right",
    "join": "down enter",
    "host": "down down enter",
    "rules": "question_mark",
}
AT_THE_TABLE = {
    "opening": ("opening", "right"),
    "waiting": ("opening", "1 1 1"),
    "pick_card": ("middle", ""),
    "pick_slot": ("middle", "enter down"),
    "other_board": ("middle", "o"),
    "players": ("middle", "p"),
    "cards": ("middle", "c"),
    "specials": ("middle", "s"),
    "log": ("middle", "l"),
    "production": ("middle", "r"),
    "guide": ("middle", "question_mark"),
    "company": ("middle", "t"),
    "leave": ("middle", "q"),
    "final_scoring": ("end", ""),
    "finished_table": ("end", "enter"),
    "solo_result": ("solo-end", ""),
    "mine_shopping": ("mine-turn", "up"),
    "mine_preparation": ("mine-turn", "enter"),
    "mine_offers_of_help": ("mine-offers", "right"),
    "mine_asked_for_help": ("mine-help", ""),
    "mine_naming_a_price": ("mine-help", "3"),
    "mine_reaction": ("mine-reaction", "right"),
    "mine_peril": ("mine-peril", ""),
    "mine_deal_form": ("mine-turn", "3 enter right right down right"),
    "mine_deal_offered": ("mine-deal", ""),
    "mine_after_a_blast": ("mine-deal", "i"),
    "mine_players": ("mine-turn", "p"),
    "mine_cards": ("mine-turn", "c"),
    "mine_guide": ("mine-turn", "question_mark"),
    "mine_results": ("mine-end", ""),
}


def compare(snap_compare, app, size, keys="", shows=""):
    async def before(pilot):
        await press(pilot, *keys.split())
        for field in app.screen.query("Input"):
            field.cursor_blink = False
        await until(
            pilot, lambda: len(text(app).split()) > 12 and shows in text(app)
        )  # Markdown loads late

    return snap_compare(app, terminal_size=size, run_before=before)


@sizes
@pytest.mark.parametrize("name", FROM_HOME)
def test_screen(snap_compare, monkeypatch, name, size):
    monkeypatch.setattr("getpass.getuser", lambda: "ada")
    assert compare(snap_compare, Undercities(), size, FROM_HOME[name])


@sizes
def test_lobby(snap_compare, size):
    with hosting(table(4, ["hard"])) as address:
        session = Session.join(address, Join(name="Ada"))
        session.client.send(Chat(text="[b]Who brought the kelp?"))
        assert compare(snap_compare, Undercities(session), size, "enter", "✓ ready")


@sizes
def test_hall(snap_compare, size):
    with hosting(hall_of(table(3, ["hard"]), table(2, ["easy"] * 2, pace=60))) as address:
        session = Session.join(address, Join(name="Ada", watch=True))
        assert compare(snap_compare, Undercities(session), size)


@sizes
@pytest.mark.parametrize("name", AT_THE_TABLE)
def test_table(snap_compare, name, size):
    saved, keys = AT_THE_TABLE[name]
    with seated(position(saved)) as app:
        assert compare(snap_compare, app, size, keys)


def play(game, slot, match):
    choices = game.view(0).decision.choices
    game.apply(0, next(c.move for c in choices if c.slot == slot and c.match == match))
    return game


@sizes
@pytest.mark.parametrize(
    ("slot", "match", "keys"),
    [
        ("red 1", True, ""),
        ("yellow 3", False, ""),
        ("yellow 3", False, "enter"),
        ("red 3", False, ""),
    ],
    ids=["order", "pick_site", "pick_piece", "pick_special"],
)
def test_step_of_a_turn(snap_compare, slot, match, keys, size):
    with seated(play(position("middle"), slot, match)) as app:
        assert compare(snap_compare, app, size, keys)


def test_too_small(snap_compare):
    with seated(position("middle")) as app:
        assert compare(snap_compare, app, (60, 20))
