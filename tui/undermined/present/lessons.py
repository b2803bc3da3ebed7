"""What the guided first game of Undermined explains, and when."""

from collections.abc import Callable
from typing import Final

from tui.parts.things import Spot
from tui.present.coaching.tutorial import Lesson
from tui.undermined.present.situation import Situation

# This deal has a rock that is worth hiring help for, and cheap tools in the shop.
TUTORIAL_SEED: Final = 2


def _asked(*topics: str) -> Callable[[Situation], bool]:
    return lambda s: s.picker.topic in topics


def _turn(s: Situation, number: int) -> bool:
    """Whether it is the start of the learner's turn with this number, or of a later one."""
    return s.fresh and s.view.turn > (number - 1) * len(s.view.players)


LESSONS: Final[tuple[Lesson[Situation], ...]] = (
    Lesson(
        "Welcome to the mine",
        lambda s: _turn(s, 1),
        "Break rocks, find *treasures*, and be the first to the *points* in the top line. Each "
        "idea is explained as it comes up, and {*$*|the menu's *player aid*} sums them all up. "
        "To mine, two dice plus your tool must reach the *number on the rock*. Your chances are "
        "near it.",
    ),
    Lesson(
        "Shop first, then pick a tool",
        lambda s: _turn(s, 1),
        "Before you pick a tool you may *buy one item*{, by its number, 5 to 9|}. Dollars score "
        "nothing, and a better tool makes every later roll likelier, so it pays most *early*. "
        "Save your TNT for a hard rock. When you are ready, *pick the tool that is lit*{ with "
        "its number|}.",
    ),
    Lesson(
        "Roll, or get help",
        lambda s: s.picker.topic == "menu" and s.view.tool is not None,
        "If the chance is good, *roll*{ (r)|}. If not, *ask for help*{ (a)|}: each helper adds a "
        "die, for a price. A miss wastes the turn, so that often pays. {*u*|*Undo*} takes back a "
        "choice until the dice fall{, *h* gives the bot's advice with its reasons, and *?* "
        "explains what the cursor is on|}.",
    ),
    Lesson(
        "Hiring help",
        lambda s: s.picker.topic == "menu" and any(p.offer for p in s.view.players),
        "Each rival has named a price, or refused. *Hire* as many as are worth it, then roll. A "
        "rock pays a few dollars or a find, so don't pay more than that.",
    ),
    Lesson(
        "Selling your help",
        _asked("help"),
        "A rival wants your die. Ask *cash* now, or a larger *share* that they only promise. It "
        "is a good income, but don't help someone who is about to win. If you roll a 1, you "
        "share any peril. {*@*|*Always…*} sets a standing answer, so that you aren't asked each "
        "time.",
    ),
    Lesson(
        "Events out of turn",
        _asked("react"),
        "The table is held, so that you can play an *Event*. Play one that is lit, or *pass*{ "
        "(d)|} and keep it for when it matters more.",
    ),
    Lesson(
        "What to buy",
        lambda s: _turn(s, 2),
        "Each turn brings $2 and an Event. An *explosive* breaks rock after rock, so it finds the "
        "most treasure. *Protection* stops a peril, which can cost you a treasure. Items with *★* "
        "are points: they are dear, but sure, so buy them late, when tools no longer pay.",
    ),
    Lesson(
        "Events on your turn",
        lambda s: (
            _turn(s, 2) and any(Spot("card", c.number) in s.picker.targets() for c in s.view.hand)
        ),
        "Your *Events* are at the bottom, and those that are lit can be played now, for free. "
        "{Move onto one to read it, and press Enter to play it. *c*|*Cards*} shows them all in "
        "full. Dollars are best taken now, but keep what changes a roll for one that matters.",
    ),
    Lesson(
        "A beat for Events",
        lambda s: _turn(s, 2),
        "Before and after each roll, and at each peril and Event, the table stops for a *beat*. "
        "Events that fit *light up*. Play one{ by its key|}, or {press *space* to hold|*hold*} "
        "the table and think, if only as a bluff. {*x* holds|The menu can hold} the next such "
        "moment for you.",
    ),
    Lesson(
        "The other miners",
        lambda s: _turn(s, 3),
        "Beside each miner's name are their *points*, cash, treasures, Events in hand and items, "
        "and how many promises they have *kept* or *broken*. {*p*|*Miners*} shows it all, and "
        "{*,*|*Recap*} their last turns. Watch the leader: hindering them helps you most.",
    ),
    Lesson(
        "Treasure",
        lambda s: s.fresh and s.view.players[s.view.seat or 0].treasures,
        "A treasure's *★* are points. You can sell it for dollars, but the points go with it. Keep "
        "a little cash: a bill that you can't pay takes a treasure, and gives no change.",
    ),
    Lesson(
        "Perils",
        _asked("protect", "debt", "discard", "lose-treasure", "lose-item"),
        "Some finds are *perils*, and some Events hurt too. Equipment from the shop and a few "
        "Events protect you.",
    ),
    Lesson(
        "Deals",
        lambda s: _turn(s, 4),
        "Before you roll, {*o* offers|you can offer} a rival a deal: dollars and items now, "
        "promises later. On their turns, {*k* asks|you can *ask*} to deal with them. A rock that "
        "is too hard can be *skipped* for a fee.",
    ),
    Lesson(
        "An offer",
        _asked("deal"),
        "*Accept*, *decline*, or *counter* with your own terms. Dollars and items move at once. A "
        "promise is only as good as its maker: see how many they have kept and broken.",
    ),
    Lesson(
        "Your word",
        _asked("owed-share", "owed-event"),
        "A promise has come due. You may break it, and there is no fine. But everyone sees, and "
        "the bots will *never trust you again*.",
    ),
    Lesson(
        "The end is near",
        lambda s: s.fresh and max(s.view.scores) >= s.view.target - 4,
        "The game stops *the moment* that anyone reaches the target. Spend your Events and "
        "dollars now, on yourself or against the leader. Afterwards, {*v* reviews|*Review* goes "
        "through} your play.",
    ),
)
