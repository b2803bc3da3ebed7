"""Whole games, played through nothing but the acts that the presenters offer."""

import re
import subprocess
import sys
from random import Random

import pytest

from core import catalog
from net.protocol import Play
from tests.tui.present.presenting import Player, host_of, next_to_decide, texts_in
from tui.parts.acts import BACK, choosing
from tui.parts.effects import Animation
from tui.parts.text import words
from tui.present import games
from tui.present.coaching import rulebook
from tui.storage import app_state

TABLES = {
    "cities": ("cities", 3, {"boards": "advanced", "contracts": True, "draft": True}),
    "solo": ("cities", 1, {"biodome": True}),
    "undermined": ("undermined", 3, {}),
}


def answer_at_random(player, random):
    table = player.table
    if table.form is not None:
        field = random.choice(table.form.fields)
        player.do(field.act, random.choice(field.values))
        player.do(random.choice(table.form.acts))
    elif table.held is not None and random.random() < 0.1:
        player.do(BACK)
    elif random.random() < 0.5:
        player.choose(table.first)
    else:
        player.choose(random.choice(table.targets))


def look_everywhere(player):
    """Returns all that the presenter can describe now."""
    presenter, table = player.presenter, player.table
    pages = [presenter.page(act.label) for act in table.pages if act.label != "log"]
    pages.append(presenter.page("aid"))
    details = [presenter.detail(spot, brief=True) for spot in table.stops]
    subject = presenter.subject(table.first)
    assert rulebook.section(rulebook.rules(player.game.name), subject.heading)
    for spot in set(table.stops) - table.choosable:
        assert "Not now: " in player.detail(spot, refused=True), spot
    return [table, pages, details, subject]


def play(players, random, each_step):
    while player := next_to_decide(players):
        each_step(player)
        answer_at_random(player, random)
    assert all(each.table for each in players)


@pytest.mark.parametrize("name", TABLES)
def test_game_is_played_to_its_end_and_everyone_is_called_by_name(name):
    game, seats, options = TABLES[name]
    host, random = (
        host_of(game, seats, ["random"] * (seats > 2), options=options, seed=3),
        Random(1),
    )
    players = [Player(host, each) for each in ("Ada", "Bo")[:seats]]
    reports = {player: [] for player in players}

    def look(player):
        if random.random() < 0.15:
            for text in texts_in(look_everywhere(player)):
                assert text.replace("\n", "").isprintable() and not re.search("layer [0-9]", text)
        while (number := player.presenter.next_report()) is not None:
            reports[player].append(player.presenter.report(number))

    play(players, random, look)
    for player in players:
        look(player)
        *productions, final = reports[player]
        assert [each.final for each in productions] == [False] * (3 if game == "cities" else 0)
        assert final.final and words(final.result) == player.prompt
        assert str(max(player.game.scores())) in player.prompt or seats == 1
        animations = {effect.kind for effect in player.effects if isinstance(effect, Animation)}
        assert ("production" if game == "cities" else "roll") in animations


def reachable_moves(player):
    """The moves that one or two picks send. None of them gets to the host."""
    presenter, client, sent = player.presenter, player.session.client, set()

    def pick(spot):
        presenter.act(presenter.table().stamp, choosing(spot))
        table, client.pending = presenter.table(), None
        if table.form is not None:  # its first move is the choice that has the form
            field = next(field for field in table.form.fields if len(field.values) > 1)
            value = next(value for value in reversed(field.values) if value not in ("no", "none"))
            presenter.act(table.stamp, field.act, value)
            presenter.act(table.stamp, table.form.acts[0])
            client.pending = None

    client.send = lambda message: isinstance(message, Play) and sent.add(message.move)
    for first in player.table.targets:
        before = len(sent)
        pick(first)
        for second in presenter.table().targets if len(sent) == before else ():
            pick(second)
        presenter.act(presenter.table().stamp, BACK)
    del client.send
    return sent


@pytest.mark.parametrize("game", catalog.GAMES)
def test_every_legal_move_can_be_picked(game):
    host, random, topics = host_of(game, 3, ["random"] * 2, seed=9), Random(1), set()
    player = Player(host, "Ada")

    def check(_):
        decision = player.game.view(0).decision
        if player.table.held is None and player.table.form is None and random.random() < 0.4:
            assert reachable_moves(player) == {choice.move for choice in decision.choices}
            topics.add(decision.topic)

    play([player], random, check)
    assert len(topics) >= 3


@pytest.mark.parametrize("game", catalog.GAMES)
def test_guide_gives_each_lesson_once_and_remembers_which(game):
    setup = games.for_game(game).tutorial_setup
    host, titles = (
        host_of(game, setup.seats, setup.bots, seed=setup.seed, options=setup.options),
        [],
    )
    app_state.update(lambda state: state.guided.setdefault(host.table.id, []))
    player = Player(host, "Ada")

    def learn(_):
        while player.presenter.teach() or (note := player.table.note):
            titles.append(note.title)
            assert "*" not in words(note.paragraphs[0].text)
            player.do("dismiss")

    play([player], Random(2), learn)
    assert titles[0].startswith("Welcome")
    assert len(set(titles)) == len(titles) >= len(player.presenter.LESSONS) - 4
    assert app_state.load().guided[host.table.id] == titles


def test_presenters_load_neither_textual_nor_rich():
    code = (
        "import sys, tui.present.lobby.hall, tui.present.lobby.presenter\n"
        "import tui.present.coaching.review, tui.present.coaching.rulebook, tui.session.stage\n"
        "from tui.present import games\n"
        f"[games.for_game(game) for game in {catalog.GAMES}]\n"
        "print(sorted({'textual', 'rich', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
