"""The sheets that any screen can have: the settings, the invitation, the rules and the cards."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from markupsafe import Markup

from core import catalog
from core.text.english import capital
from net.host.process.web_gateway import room_link
from net.input_limits import LONGEST_NAME, check_name
from tui.html import render
from tui.html.render import View
from tui.parts.acts import Act
from tui.parts.forms import Field
from tui.parts.things import Spot
from tui.present.coaching import rulebook
from tui.storage.settings import SETTINGS
from tui.web.screens.base import Screen, Sheet
from tui.web.shell import Shell

_SETTINGS: Final = ("theme", "reduced_motion", "bell", "bots_talk", "always_hold", "help_answer")
_LONGEST_QUERY: Final = 100


class CommonSheets:
    VERBS: Final = ("setting", "rename", "search", "answer")

    def __init__(self, shell: Shell, link: str, store_name: Callable[[str], None]) -> None:
        self._shell, self._link, self._store_name = shell, link, store_name
        self._query = ""

    def sheet(self, name: str, screen: Screen) -> Sheet | None:
        kind, _, game = name.partition("/")
        game = game or screen.game
        if kind == "rules" and game in catalog.GAMES:
            return self._rules(game)
        if kind == "cards" and game in catalog.GAMES:
            found = _cards(game, screen.pack, self._query)
            return Sheet("All cards", View("sheets/search.html", {"found": found}))
        self._query = ""
        if kind == "strategy" and game in catalog.GAMES:
            context = {"guide": rulebook.strategy(game)}
            return Sheet("The guide", View("sheets/strategy.html", context))
        if kind == "ask" and (asking := self._shell.asking):
            return Sheet(asking[0].title, View("sheets/ask.html", {"ask": asking[0]}))
        if kind == "qr":
            context = {"link": self._link, "room_link": room_link(self._link)}
            return Sheet("Invite a friend", View("sheets/invite.html", context))
        return self._settings() if kind == "settings" else None

    def _rules(self, game: str) -> Sheet:
        title = f"Rules of {catalog.game_info(game).short_title}"
        return Sheet(title, View("sheets/search.html", {"found": _passages(game, self._query)}))

    def _settings(self) -> Sheet:
        current = self._shell.profile.settings._asdict()
        fields = [
            Field(key, each.label, each.help, tuple(map(each.show, each.offered)), each.show(now))
            for key, each, now in ((key, SETTINGS[key], current[key]) for key in _SETTINGS)
        ]
        rows = [(field, Act("setting", Spot("field", field.id))) for field in fields]
        client = self._shell.session.client
        name = client.hall.club.name if client.hall and client.hall.club else client.joined.name
        context = {"rows": rows, "name": name, "longest": LONGEST_NAME}
        return Sheet("Settings", View("sheets/settings.html", context))

    def act(self, act: Act, value: str) -> None:
        if act.verb == "search":
            self._query = value.strip()[:_LONGEST_QUERY]
        elif act.verb == "rename":
            self._rename(value)
        elif act.verb == "answer" and self._shell.asking is not None:
            (ask, answer), self._shell.asking = self._shell.asking, None
            self._shell.close()
            answer(ask.act, value)
        elif act.on is not None:
            self._change(str(act.on.name), value)

    def _change(self, key: str, shown: str) -> None:
        setting = SETTINGS[key]
        for value in (each for each in setting.offered if setting.show(each) == shown):
            if self._shell.profile.change_settings(**{key: value}):
                self._shell.warn("The host can't store that, so it holds only for now.")

    def _rename(self, typed: str) -> None:
        shell = self._shell
        try:
            self._store_name(name := check_name(typed))
        except ValueError as error:
            shell.warn(f"{capital(str(error))}.")
        except OSError as error:
            shell.warn(f"The host can't store that name: {error.strerror}.")
        else:
            shell.session.client.rename(name)
            shell.close()


@lru_cache(maxsize=8)
def _passages(game: str, query: str) -> Markup:
    book = rulebook.rules(game)
    passages = [each for each in rulebook.passages(book) if rulebook.matches(query, *each)]
    context = {"book": "" if query else book, "passages": passages}
    return Markup(render.whole("sheets/rules.html", context))


@lru_cache(maxsize=8)
def _cards(game: str, pack: str | None, query: str) -> Markup:
    sections = rulebook.card_sections(game, catalog.game_info(game).card_groups(pack), query)
    context = {"sections": sections, "key": rulebook.key_to_the_figures(game, sections)}
    return Markup(render.whole("sheets/cards.html", context))
