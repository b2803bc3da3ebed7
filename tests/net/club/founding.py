"""Fills the data folder with a club that has some of everything, for the screens to show."""

from contextlib import closing
from random import Random
from unittest.mock import patch

from net.storage.club import members
from tests.net.club.in_memory import MemoryClub

LONG_NAME = "W" * 24


def fill(club):
    """Ada has a turn with news and notes, an invitation and more. Returns that game's table."""
    club.enrol("Ada", "Bo", "Cy")
    club.do("Cy", type="rename", name=LONG_NAME)
    for names in (("Ada", "Bo", "Cy"), ("Bo", "Ada")):
        club.finish(club.open(*names, game="cities", days=3))
        club.hall("Bo")
    club.do("Bo", type="open-tournament", game="cities", deals=1, days=7)
    club.do("Bo", type="play-deal", deal="tournament/1/1")
    club.finish(club.seen("Bo")["table"]["id"])
    table = club.open("Bo", "Ada", days=3)
    club.do("Ada", type="notes", text="Save for a drill")
    club.hall("Ada")
    club.do("Bo", type="chat", text="Over to you")
    club.play_turn("Bo")
    club.open("Ada", "Cy", days=7)
    club.open("Cy", "Ada", days=1)
    club.do("Bo", type="open", game="cities", seats=2, days=2)
    club.do("Bo", type="invite", name="Ada")
    club.do("Cy", type="open", game="undermined", seats=3)
    club.go_home()
    return table


def found_club():
    """For a real host. Returns a code that makes a device Ada's."""
    with closing(MemoryClub()) as club, patch("secrets.randbits", Random(1).getrandbits):
        fill(club)
        code = members.new_device_code(club.db, club.key_of("Ada"))
        club.db.run("UPDATE device_codes SET expires = 1e12")  # its calendar is not today's
        return code
