"""The challenges on offer: the built-in ones, and those of the installed packs."""

from collections.abc import Iterator
from contextlib import suppress

from core import catalog
from core.packs.files import PackError
from core.packs.reader import LoadedPack, OpenedPack, Twisted, built_in_challenges
from core.packs.sections import plain
from core.text import lenient_toml
from net.storage.content import installed_packs
from net.storage.seating.setup import TableSetup


def on_offer() -> list[Twisted]:
    """By game. A name is used once in each, and the first challenge to have it keeps it.

    A challenge's cards are checked only when it is set up.
    """
    found = [each for game in catalog.GAMES for each in built_in_challenges(game)]
    found += [each for pack in _opened_packs() for each in pack.challenges]
    by_name: dict[tuple[str, str], Twisted] = {}
    for each in found:
        by_name.setdefault((each.game, plain(each.challenge.name)), each)
    return sorted(by_name.values(), key=lambda each: catalog.GAMES.index(each.game))


def good_packs() -> Iterator[LoadedPack]:
    """The installed packs that can be played. Each is read as it is reached."""
    for pack in _opened_packs():
        with suppress(ValueError):
            yield pack.load()


def _opened_packs() -> Iterator[OpenedPack]:
    for path in installed_packs.paths():
        with suppress(ValueError):
            yield installed_packs.opened(str(path))


def find(wanted: str, among: list[Twisted]) -> Twisted:
    """By its name, or by its number among those of the first game. Raises `ValueError`."""
    numbered = [each for each in among if each.game == among[0].game]
    known = {plain(each.challenge.name): each for each in reversed(among)}
    known |= {str(number): each for number, each in enumerate(numbered, 1)}
    if plain(wanted) not in known:
        advice = lenient_toml.nearest(wanted, [each.challenge.name for each in among])
        raise ValueError(f"there is no challenge {wanted!r:.50}: {advice}")
    return known[plain(wanted)]


def setup_for(twisted: Twisted) -> TableSetup:
    """Raises `ValueError` if its pack or its twist has a problem."""
    try:
        source = twisted.source()
    except PackError as error:
        raise ValueError(installed_packs.first_problem(error)) from None
    challenge = twisted.challenge
    setup = TableSetup(
        game=twisted.game,
        seats=1 + len(challenge.bots),
        bots=challenge.bots,
        options=challenge.option_values(twisted.game),
        seed=challenge.seed,
        hints=False,
        challenge=challenge,
    )
    return setup.with_pack(challenge.name, source)
