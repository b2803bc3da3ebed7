"""The named rivals at a host's table."""

import pytest

import core
from net.storage.seating.setup import SetupError, TableSetup
from tests.net.in_memory import MemoryHost


def hosted(**more):
    setup = TableSetup(game="undermined", seats=3, bots=["easy"] * 2, seed=1, pace=0, **more)
    return MemoryHost(setup)


def test_chosen_rivals_sit_first_and_a_stand_in_is_no_rival():
    host = hosted(rivals=["belle"])
    host.join("Tex")
    host.table.seating.vacate(0)
    assert {i: r.name for i, r in host.table.seating.rivals().items()} == {1: "Belle", 2: "Dusty"}


def test_unknown_rival_is_refused():
    with pytest.raises(SetupError, match="no rival 'Coral': try Dusty, "):
        hosted(rivals=["Coral"])


@pytest.mark.parametrize("talk", [True, False])
def test_rivals_remark_in_the_chat_unless_that_is_turned_off(talk):
    host = hosted(talk=talk)
    host.join("Ada")
    while host.table.game.turn < 12 and not host.table.over:
        if (decision := host.table.owed(0)) is not None:
            host.do("Ada", type="move", decision=decision, move=host.table.game.choices(0)[0])
        host.wait(0.1)
    lines = {(line["kind"], line["seat"] in (1, 2)) for line in host.seen("Ada")["chat"]}
    assert lines == ({("remark", True)} if talk else set())


def test_bot_is_handed_the_log_that_it_remembers_by():
    host = hosted()
    host.join("Ada")
    assert core.load_game(host.table.sample(1)).log(1) == host.table.game.log(1) != []
