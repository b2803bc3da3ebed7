"""A picture of every screen, on a phone, in a small terminal and in a large one."""

import datetime
import os
import shutil
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pytest

from ai.cities import habits
from ai.coach.course import Course, Outcome, TurningPoint
from ai.coach.game_coach import Lapse
from ai.coach.hints import Hint
from ai.coach.judgement import Graded, Option
from ai.coach.review import Review
from core.text import marks
from net.protocol import Chat, Join
from net.storage.saves import reviews
from net.storage.seating.setup import TableSetup
from tests.net.hosting import hosting, played, registry_of, table
from tests.tui.driving import (
    LARGE,
    NARROW,
    SMALL,
    WIDE,
    add_to_history,
    position,
    press,
    seated,
    text,
    until,
)
from tests.tui.screens.test_club import at_the_club, go
from tests.tui.screens.test_progress import game_against
from tui.app import Undercities
from tui.parts.things import Spot
from tui.session.live import LiveSession
from tui.storage import settings
from tui.terminal.base.navigation import (
    OpenChallenges,
    OpenHistory,
    OpenPractice,
    OpenReplay,
    OpenReview,
    OpenSavedGames,
    Play,
    StartTutorial,
)

sizes = pytest.mark.parametrize("size", [NARROW, SMALL, LARGE], ids="{0[0]}x{0[1]}".format)

FROM_HOME = {
    "home": "",
    "new_game": "enter down right down right",
    "join": "down enter",
    "host": "down down enter",
    "library": "question_mark",
    "rules": "question_mark enter",
    "rules_search": "question_mark enter f e e d",
    "card_browser": "question_mark down enter tab",
    "names": "enter down down right right right right right right enter",
    "settings": "end up enter",
}
AT_THE_CLUB = {
    "games": (),
    "ladder": (("r enter", "Records"),),
    "coming_back": (("enter", "Save for a drill"),),
    "orders": (("enter", "Save for a drill"), ("escape at", "Your price")),
}
AT_THE_TABLE = {
    "opening": ("opening", "right"),
    "waiting": ("opening", "1 2 3"),
    "pick_card": ("middle", ""),
    "pick_slot": ("middle", "enter down"),
    "preview": ("middle", "enter r down"),
    "other_board": ("middle", "o"),
    "players": ("middle", "p"),
    "cards": ("middle", "c"),
    "specials": ("middle", "s"),
    "log": ("middle", "l"),
    "scores": ("middle", "e"),
    "recap": ("middle", "comma right"),
    "aid": ("middle", "dollar_sign"),
    "menu": ("middle", "m"),
    "help": ("middle", "enter question_mark"),
    "keys": ("middle", "question_mark tab"),
    "company": ("middle", "asterisk"),
    "chat": ("middle", "t h i"),
    "leave": ("middle", "q"),
    "final_scoring": ("end", ""),
    "finished_table": ("end", "enter"),
    "solo_result": ("solo-end", ""),
    "mine_shopping": ("mine-turn", "up"),
    "mine_waiting_for_offers": ("mine-turn", "enter a"),
    "mine_preparation": ("mine-turn", "enter"),
    "mine_offers_of_help": ("mine-offers", "right"),
    "mine_asked_for_help": ("mine-help", ""),
    "mine_naming_a_price": ("mine-help", "2"),
    "mine_beat": ("mine-reaction", ""),
    "mine_reaction": ("mine-reaction", "space right"),
    "mine_recap": ("mine-turn", "comma right"),
    "mine_aid": ("mine-turn", "dollar_sign"),
    "mine_standing_answer": ("mine-help", "at 3"),
    "mine_peril": ("mine-peril", ""),
    "mine_deal_form": ("mine-turn", "o enter right right down right"),
    "mine_deal_offered": ("mine-deal", ""),
    "mine_after_a_blast": ("mine-deal", "i"),
    "mine_players": ("mine-turn", "p"),
    "mine_cards": ("mine-turn", "c"),
    "mine_help": ("mine-turn", "question_mark"),
    "mine_results": ("mine-end", ""),
}


def compare(snap_compare, app, size, keys="", shows=""):
    async def before(pilot):
        await press(pilot, *keys.split())
        for field in app.screen.query("Input"):
            field.cursor_blink = False
        await until(pilot, lambda: len(text(app).split()) > 12 and shows in text(app))

    return snap_compare(app, terminal_size=size, run_before=before)


@sizes
@pytest.mark.parametrize("name", FROM_HOME)
def test_screen(snap_compare, monkeypatch, name, size):
    monkeypatch.setattr("getpass.getuser", lambda: "ada")
    assert compare(snap_compare, Undercities(), size, FROM_HOME[name])


@sizes
def test_lobby(snap_compare, size):
    with hosting(table(4, ["hard"])) as address:
        session = LiveSession.join(address, Join(name="Ada"))
        session.client.send(Chat(text="[b]Who brought the kelp?"))
        assert compare(snap_compare, Undercities(session), size, "enter", "✓ ready")


@sizes
def test_first_start(snap_compare, monkeypatch, size):
    monkeypatch.setattr("getpass.getuser", lambda: "ada")
    assert compare(snap_compare, Undercities(first_start=True), size)


@sizes
def test_lobby_for_browsers(snap_compare, size):
    """A narrow screen has the QR code in its menu."""
    with hosting(table(3), web_link="http://192.168.1.20:7432/?code=KELP42") as address:
        app = Undercities(LiveSession.join(address, Join(name="Ada")))
        assert compare(snap_compare, app, size, "end up enter" if size == NARROW else "")


@sizes
def test_hall(snap_compare, size):
    running = [table(2, ["easy"] * 2, game, pace=60) for game in ("cities", "undermined")]
    for each in running:
        each.seating.paused = True
    with hosting(registry_of(table(3, ["hard"]), *running)) as address:
        session = LiveSession.join(address, Join(name="Ada", watch=True))
        assert compare(snap_compare, Undercities(session), size)


@pytest.mark.parametrize("size", [NARROW, SMALL], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("name", AT_THE_CLUB)
def test_club(snap_compare, name, size):
    async def before(pilot):
        for keys, shown in (("", "Your turn"), *AT_THE_CLUB[name]):
            await go(pilot, keys, shown)

    with at_the_club() as app:
        assert snap_compare(app, terminal_size=size, run_before=before)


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


@pytest.mark.parametrize("saved", ["middle", "mine-offers"])
def test_wide_table(snap_compare, saved):
    with seated(position(saved)) as app:
        assert compare(snap_compare, app, WIDE)


def test_too_small(snap_compare):
    with seated(position("middle")) as app:
        assert compare(snap_compare, app, (60, 20))


@sizes
@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_lesson(snap_compare, game, size):
    app = Undercities(StartTutorial(game), pace=60)

    async def before(pilot):
        """In Cities the bot's first discard comes as soon as its worker is up."""
        await until(pilot, lambda: "no guide" in text(app))
        await until(
            pilot,
            lambda: (
                game != "cities"
                or any(line.seat == 1 and "discarded" in line.text for line in app.session.log)
            ),
        )

    assert snap_compare(app, terminal_size=size, run_before=before)


def worse_by(points):
    return "worse by about " + marks.amount(f"{points} points", "points") + " by the end"


REASON = (
    f"+7.1 from Banquet Halls in play (up to {marks.points(9)} in each of 2 productions);"
    f" -4.0 without an ordinary city and a tunnel; -1.6 without {marks.amount('2 kelp', 'kelp')}"
)
PLAN = "By the end of round 7: build a symbiotic city, 2 tunnels and a farm; connect Lumen."


@sizes
def test_hint(snap_compare, monkeypatch, size):
    """With fixed advice, so that the picture outlives a change to the bots."""
    game = position("middle")
    verdicts = ("the best", "about as good", worse_by(1.5))
    advice = [
        Hint(move=move, text=game.describe_marked(0, move), verdict=verdict, why=REASON)
        for move, verdict in zip(game.choices(0)[::5], verdicts, strict=False)
    ]
    advice[0] = advice[0].model_copy(update={"plan": PLAN})
    done = Future()
    done.set_result(advice)
    monkeypatch.setattr("ai.parallel.workers.Workers.advise", lambda *_: done)
    with seated(game) as app:
        assert compare(snap_compare, app, size, "h", "from what you know")


@sizes
def test_cover(snap_compare, size):
    app = Undercities(Play(TableSetup(game="cities", seats=2), ("Bo",)), name="Ada")
    assert compare(snap_compare, app, size, shows="Pass the keyboard")


@sizes
@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_replay(snap_compare, game, size):
    app = Undercities(OpenReplay(played(game, turns=14, people=["Ada"], bots=["easy"]), 12))
    assert compare(snap_compare, app, size, shows="Replay")


def fixed_review(done=1):
    game = position("middle")
    options = [
        Option(
            move=move,
            text=game.describe_marked(0, move),
            verdict=worse_by(4.0),
            why=REASON,
            outlook={"Production": -7.2, "Connected cities": 2.9, "Rivals": 0.3},
            loss=0.1,
            sound=False,
        )
        for move in game.choices(0)[::3]
    ]
    graded = [
        Graded(
            number=n,
            step=17 * n + 4,
            round=3 * n + 1,
            grade=grade,
            stake=0.13 - 0.04 * n,
            played=options[n],
            other=options[n + 3],
            options=options,
            theme=(habits.WRONG_COLOUR, habits.SPECIALS, habits.UNCONNECTED, "")[n],
            cost=5.5 - n,
        )
        for n, grade in enumerate(("blunder", "mistake", "mistake", "good move"))
    ]
    chances = [0.5 + (step % 13 - step * step // 160) / 50 for step in range(60)] + [0]
    course = Course(
        rounds=[min(10, step // 6 + 1) for step in range(61)],
        chances=[[chance, 1 - chance] for chance in chances],
        luck=[-0.08, 0.08],
        turning_points=[TurningPoint(step=step, text="") for step in (12, 38, 51)],
    )
    found = (
        {"mistakes": graded[:3], "good_moves": graded[3:], "accuracy": 0.81} if done == 1 else {}
    )
    sources = {"Production": 41, "Cards": 9, "End-scoring cards": 22, "Connected cities": 25}
    return Review(done=done, course=course, decisions=140, sources=sources, **found)


@sizes
@pytest.mark.parametrize(
    ("done", "keys"), [(0.4, ""), (1, ""), (1, "down")], ids=["under_way", "done", "mistake"]
)
def test_review(snap_compare, monkeypatch, done, keys, size):
    """Likewise with a fixed review."""
    monkeypatch.setattr(reviews, "stored", lambda *_: fixed_review(done))
    monkeypatch.setattr(reviews, "fits", lambda *_: True)
    app = Undercities(OpenReview(played("undermined", people=["Ada"], bots=["easy"]), 0))
    assert compare(snap_compare, app, size, keys, shows="more" if keys and size != LARGE else "●")


@sizes
def test_review_of_a_challenge(snap_compare, monkeypatch, size):
    found = fixed_review()
    course, found.lapses = (
        found.course,
        [Lapse(theme=habits.HUNGER, step=9, round=4, cost=3, text="")],
    )
    course.medals = [[min(1, 2.5 * own), min(1, 1.6 * own), own] for own, _ in course.chances]
    course.chances, course.luck = [[own] for own, _ in course.chances], [0.05]
    course.medal, course.outcome = (
        "gold",
        Outcome(text="Silver, with 120 points. Gold needed 6 farms."),
    )
    monkeypatch.setattr(reviews, "stored", lambda *_: found)
    monkeypatch.setattr(reviews, "fits", lambda *_: True)
    app = Undercities(OpenReview(played("cities", people=["Ada"], bots=[]), 0))
    assert compare(snap_compare, app, size, "", shows="Gold needed")


@sizes
@pytest.mark.parametrize(
    ("keys", "shown"),
    [("", "No. 1,"), ("enter", "Theme"), ("enter h", "The solution")],
    ids=["list", "puzzle", "solution"],
)
def test_practice(snap_compare, keys, shown, size):
    assert compare(snap_compare, Undercities(OpenPractice()), size, keys, shows=shown)


@sizes
def test_history(snap_compare, data_dir, size):
    data_dir.mkdir()
    shutil.copy(Path(__file__).parent / "fixtures" / "history-1.json", data_dir / "history.json")
    app = Undercities(OpenHistory())
    assert compare(snap_compare, app, size, "right", shows="against")


@sizes
def test_progress(snap_compare, monkeypatch, data_dir, size):
    """With a fixed ladder."""
    for module in (
        "ai.rating",
        "tui.storage.rating",
        "tui.storage.history",
        "tui.terminal.screens.records.progress",
    ):
        monkeypatch.setattr(f"{module}.ladder", lambda game: {"steady": 1350, "normal": 1500})
    usual = {"Production": 48.5, "Connected cities": 26.0, "End-scoring cards": 19.5, "Cards": 12.0}
    monkeypatch.setattr(
        "tui.terminal.screens.records.progress.usual_points", lambda _: {"normal": usual}
    )
    data_dir.mkdir()
    for number in range(14):
        game = game_against("steady", number % 3 > 0, number)
        add_to_history(
            game.model_copy(update={"scores": [s + number % 5 * 6 for s in game.scores]})
        )
        reviews.store(
            game.table, 0, fixed_review().model_copy(update={"accuracy": 0.6 + number / 70})
        )

    async def before(pilot):
        await until(pilot, lambda: "last 10 games" in text(pilot.app) and not pilot.app.workers)

    assert snap_compare(Undercities(OpenHistory()), terminal_size=size, run_before=before)


@sizes
def test_challenges(snap_compare, monkeypatch, size):
    monkeypatch.setattr("net.storage.content.deal_day.today", lambda: datetime.date(2026, 3, 14))
    assert compare(snap_compare, Undercities(OpenChallenges("Mole Patrol")), size, shows="boring")


@sizes
@pytest.mark.parametrize("saved", ["middle", "mine-turn"])
def test_deal_of_the_day(snap_compare, monkeypatch, saved, size):
    monkeypatch.setattr("tests.tui.driving.table", partial(table, day=datetime.date(2026, 3, 14)))
    with seated(position(saved)) as app:
        assert compare(snap_compare, app, size)


@sizes
def test_saved_games(snap_compare, size):
    saves = [
        played("undermined", turns=7, people=["Ada", "Bo", "Cy"]),
        played("cities", turns=40, people=["Ada"], bots=["easy"], folder="offline"),
    ]
    for day, path in enumerate(saves):
        noon = datetime.datetime(2026, 3, 1 + day, 12).timestamp()
        os.utime(path, (noon, noon))
    assert compare(snap_compare, Undercities(OpenSavedGames()), size, shows="hosted")


@sizes
def test_palette(snap_compare, size):
    with seated(position("middle")) as app:
        assert compare(snap_compare, app, size, "ctrl+p", "Browse all cards")


@pytest.mark.parametrize("saved", ["middle", "mine-offers"])
@pytest.mark.parametrize("look", ["light", "colour-blind", "ascii"])
def test_look(snap_compare, look, saved):
    settings.store({"ascii": True} if look == "ascii" else {"theme": look})
    with seated(position(saved)) as app:
        assert compare(snap_compare, app, SMALL, "enter" if saved == "middle" else "")


@sizes
def test_route(snap_compare, size):
    async def before(pilot):
        await press(pilot, "i")
        pilot.app.screen.point(Spot("metropolis", "brown"))

    with seated(position("middle")) as app:
        assert snap_compare(app, terminal_size=size, run_before=before)
