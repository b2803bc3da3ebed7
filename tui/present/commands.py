"""The commands of every game's table: which are on offer, their keys, and the simple ones' work."""

from collections.abc import Callable
from functools import partial
from typing import Final

from net import protocol
from net.input_limits import PACES
from net.storage.paths import offline_folder
from net.storage.saves.save_file import SaveError
from tui.parts.acts import Act
from tui.parts.effects import Branch, Effect, Leave, Open, Tell
from tui.present.notes import Outbox, question
from tui.present.results import goals_note
from tui.session.live import LiveSession
from tui.session.replay import Replay
from tui.session.source import GameSource
from tui.storage.profile import Profile

Handlers = dict[str, Callable[[Act], object]]  # by verb

_COMMANDS: Final = (
    ("talk", "Chat", "t"),
    ("table_menu", "The table: seats, clock, pause", "*"),
    ("nudge", "Nudge whoever is waited for", "!"),
    ("back_soon", "Say that you'll be back soon", "."),
    ("admit", "Let the asker take the seat", ">"),
    ("refuse", "Refuse the asker", "<"),
    ("next_game", "Go to your next game", ">"),
    ("since", "Since you were last here", "<"),
    ("notes", "Your notes on this game", '"'),
    ("recap", "Step through the others' turns", ","),
    ("undo", "Undo", "u"),
    ("take_back", "Take back your last turn", "z"),
    ("hint", "Hint", "h"),
    ("judge", "Judge the move under the cursor", "%"),
    ("goals", "The challenge's goals", "#"),
    ("aid", "The player aid", "$"),
    ("lessons", "Lessons as you play", "&"),
    ("help", "Help on this", "?"),
    ("rules", "Search the rules", "/"),
    ("all_cards", "Browse all cards", "b"),
    ("strategy", "Read the guide to strategy", ""),
    ("faster", "Faster bots", "+"),
    ("slower", "Slower bots", "-"),
    ("review", "Review the game", "v"),
    ("branch", "Play on from here", "n"),
    ("again", "Play again", "n"),
    ("leave", "Leave", "q"),
)
COMMANDS: Final = {verb: Act(verb, None, label, key) for verb, label, key in _COMMANDS}
_AT_A_HOST: Final = ("talk", "table_menu", "undo", "take_back", "hint", "judge", "faster", "slower")
_EFFECTS: Final[dict[str, Effect]] = {
    "table_menu": Open("table_menu"),
    "aid": Open("page", "aid"),
    "help": Open("help", "Here"),
    "rules": Open("help", "Rules"),
    "all_cards": Open("help", "Cards"),
    "strategy": Open("help", "Strategy"),
    "review": Open("review"),
    "again": Leave(again=True),
    "leave": Leave(),
}


def command(verb: str, label: str) -> Act:
    """One of the commands, with a short label for a prompt."""
    return Act(verb, None, label, COMMANDS[verb].key)


def menu_way(source: GameSource) -> str:
    """How a sentence begins that sends the player to the table's menu."""
    return "Use the menu" if source.in_browser else f"Press {COMMANDS['table_menu'].key}"


def on_offer(source: GameSource) -> tuple[Act, ...]:
    session, table = source if isinstance(source, LiveSession) else None, source.update.table
    in_company = session is not None and not session.offline
    in_club = session is not None and source.update.club is not None
    conditions = {
        **dict.fromkeys(_AT_A_HOST, session is not None),
        **dict.fromkeys(("nudge", "back_soon"), in_company and not table.days),
        "next_game": in_club,
        **dict.fromkeys(("since", "notes"), in_club and source.update.seat is not None),
        **dict.fromkeys(("admit", "refuse"), session is not None and bool(session.seat_requests())),
        "lessons": session is not None and source.update.seat is not None and not table.over,
        "goals": table.challenge is not None,
        "review": table.over,
        "branch": isinstance(source, Replay) and not (table.over or source.in_browser),
        "again": session is not None and table.over,
    }
    return tuple(act for verb, act in COMMANDS.items() if conditions.get(verb, True))


class Commands:
    """Those that need nothing of the game."""

    def __init__(self, source: GameSource, profile: Profile, outbox: Outbox) -> None:
        self._source, self._profile, self._outbox = source, profile, outbox

    def handlers(self) -> Handlers:
        source = self._source
        found: Handlers = dict.fromkeys(_EFFECTS, lambda act: self._outbox.add(_EFFECTS[act.verb]))
        found["goals"] = self._goals
        if isinstance(source, Replay):
            found["branch"] = lambda _: self._ask_to_branch(source)
        if isinstance(source, LiveSession):
            found |= {
                "talk": lambda _: self._outbox.add(
                    Open("table_menu" if source.offline else "chat")
                ),
                "nudge": lambda _: source.client.send(protocol.Nudge()),
                "back_soon": lambda _: source.client.send(protocol.BackSoon()),
                "admit": lambda _: self._answer(source, allow=True),
                "refuse": lambda _: self._answer(source, allow=False),
                "faster": lambda _: self._change_pace(source, -1),
                "slower": lambda _: self._change_pace(source, 1),
            }
        return found

    def _goals(self, _: Act) -> None:
        if challenge := self._source.update.table.challenge:
            self._outbox.open(goals_note(challenge, False, self._source.in_browser))

    def _answer(self, session: LiveSession, allow: bool) -> None:
        for request in session.seat_requests()[:1]:
            session.answer(request, allow)

    def _change_pace(self, session: LiveSession, by: int) -> None:
        if session.owner() is None:
            self._outbox.add(Tell("Only the table's owner can change the bots' pace."))
            return
        now = session.update.table.pace
        pace = next((pace for pace in PACES[::by] if (pace - now) * by > 0), now)
        session.as_owner(protocol.Adjust(pace=pace))
        text = f"Bots pause for {pace:g} s before a move, in later games too."
        self._outbox.add(Tell(text, 2, alone=True))
        if warning := self._profile.change_settings(pace=pace):
            self._outbox.add(Tell(warning, 12, "warning"))

    def _ask_to_branch(self, replay: Replay) -> None:
        people = " and ".join(replay.names()[seat] for seat in replay.players_from_here)
        text = f"Start a new game at this turn, as {people}? The old one stays as it is."
        branch = partial(self._branch, replay)
        self._outbox.open(question("Play on from here", text, "play", branch))

    def _branch(self, replay: Replay) -> None:
        try:
            save = replay.saved_game.branch(replay.step, replay.players_from_here, offline_folder())
        except SaveError as error:
            self._outbox.add(Tell(str(error), 12, "warning"))
        else:
            self._outbox.add(Branch(save))
