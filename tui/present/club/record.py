"""The pages of the club's record: ladders, head-to-head results, seasons and past games."""

from collections.abc import Iterator
from typing import Final

from core import catalog
from core.text.english import listed
from net.protocol.club_pages import Ladder, Past, PointsRow, Rivals, Season
from tui.parts.acts import Act
from tui.parts.club import Block, Grid, Offer, Row
from tui.parts.things import Spot
from tui.parts.times import long_date
from tui.present.club import wording
from tui.present.club.places import Place

EXPORT: Final = Act("export", label="Save all results as CSV")
_FEATS: Final = {"score": "Highest score", "lead": "Widest win", "wins": "Most wins"}
_NO_GAME: Final = "No game between two members has ended yet."


def replay(table: str, label: str) -> Act:
    return Act("replay", Spot("table", table), label)


def menu(name: str) -> Iterator[Block]:
    acts = [
        Place("ladder", game).act(f"The ladder of {wording.title_of(game)}")
        for game in catalog.GAMES
    ]
    acts += [Place("season").act("The season, and the champions")]
    acts += [
        Place("past", subject=name).act("Your past games"),
        Place("past").act("All past games"),
    ]
    yield Block(offers=tuple(map(Offer, (*acts, EXPORT))))


def ladder(place: Place, contents: Ladder, name: str) -> Iterator[Block]:
    rows = tuple(
        Row(
            (
                str(row.place),
                row.name,
                f"{row.rating}{'?' if row.provisional else ''}",
                str(row.games),
                str(row.wins),
            ),
            Place("rivals", place.game, row.name).act(row.name),
            row.name == name,
        )
        for row in contents.rows
    )
    if not rows:
        yield Block(lines=(_NO_GAME,))
        return
    about = "A rating with ? is provisional. Choose a name for its head-to-head results."
    yield Block(lines=(about,), grid=Grid(("#", "Member", "Rating", "Games", "Wins"), rows))
    feats = (f"{_FEATS[each.kind]}: {each.value}, by {each.name}" for each in contents.records)
    yield Block("Records", tuple(feats))


def rivals(place: Place, contents: Rivals) -> Iterator[Block]:
    rows = tuple(
        Row(
            (row.name, str(row.ahead), str(row.tied), str(row.behind)),
            Place("rivals", place.game, row.name).act(row.name),
        )
        for row in contents.rows
    )
    about = f"How often {place.subject} has finished ahead of each, level, and behind."
    grid = Grid(("Against", "Ahead", "Level", "Behind"), rows, names=0)
    games = Place("past", place.game, place.subject).act(f"The games of {place.subject}")
    yield Block(lines=(about,), grid=grid, offers=(Offer(games),))


def points_grid(rows: list[PointsRow], name: str, played: str, won: str) -> Grid:
    return Grid(
        ("#", "Member", "Points", played, won),
        tuple(
            Row(
                (
                    str(row.place),
                    row.name,
                    wording.points(row.points),
                    str(row.games),
                    str(row.wins),
                ),
                own=row.name == name,
            )
            for row in rows
        ),
    )


def season(contents: Season, name: str) -> Iterator[Block]:
    about = "A point for each member whom you finish ahead of, in either game."
    title = f"{contents.name}, {'final table' if contents.is_over else 'so far'}"
    grid = points_grid(contents.rows, name, "Games", "Wins") if contents.rows else None
    yield Block(title, (about if grid else _NO_GAME,), grid=grid)
    champions = tuple(
        Offer(Place("season", subject=earlier).act(f"{earlier}: {listed(names)}"))
        for earlier, names in contents.champions.items()
    )
    first = "The first is named when a quarter of the year ends."
    yield Block("Champions", () if champions else (first,), offers=champions)


def past(contents: Past) -> Iterator[Block]:
    offers = []
    for game in (each for each in contents.games if each.game in catalog.GAMES):
        title = ", ".join(filter(None, (wording.title_of(game.game), game.title)))
        label = f"{title} ({long_date(game.ended)})"
        players = ", ".join(
            f"{name} {score}{' (won)' if seat in game.winners else ''}"
            for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=False))
        )
        act = (
            replay(game.table, label)
            if game.may_replay
            else Act("hidden", Spot("table", game.table), label)
        )
        offers.append(Offer(act, players, game.game))
    yield Block(
        lines=("Choose one to replay it." if offers else "There is none yet.",),
        offers=tuple(offers),
    )
