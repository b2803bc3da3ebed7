"""Answers a member who asks for one of the club's pages."""

from core import catalog
from net.host.club.registry import ClubRegistry
from net.host.guest import Guest
from net.protocol import Problem, Refusal
from net.protocol.club import AskPage
from net.protocol.club_pages import Account, Contents, Page, Results, Running
from net.storage.club import export, leaderboards, lists, members, notices, standings


def answer(registry: ClubRegistry, guest: Guest, asked: AskPage) -> Page:
    needs_game = asked.topic in ("ladder", "rivals", "deals")
    if (asked.game or needs_game) and asked.game not in catalog.GAMES:
        raise Refusal(Problem.MALFORMED, "there is no such game")
    contents, has_more = _contents(registry, guest, asked)
    return Page(asked=asked, contents=contents, has_more=has_more)


def _contents(registry: ClubRegistry, guest: Guest, asked: AskPage) -> tuple[Contents, bool]:
    db, now, reader = registry.db, registry.club_clock(), guest.key
    game, subject, page = asked.game, asked.subject, asked.page
    match asked.topic:
        case "account":
            return _account(registry, guest), False
        case "running":
            games, has_more = lists.running(db, page)
            return Running(games=games), has_more
        case "ladder":
            return standings.ladder(db, game, page)
        case "rivals":
            return standings.rivals(db, game, members.named(db, subject, True).key, page)
        case "past":
            member = members.named(db, subject, True).key if subject else None
            return standings.past(db, reader, game, member, page, now)
        case "season":
            return standings.season(db, subject, page)
        case "deals":
            return leaderboards.deals(db, reader, game, now), False
        case "board":
            return leaderboards.board(db, reader, subject, page, now)
        case "tournaments":
            return leaderboards.tournaments(db, page, now)
        case "tournament":
            return leaderboards.tournament(db, reader, subject, page, now)
        case "results":
            text, has_more = export.page(db, page)
            return Results(csv=text), has_more


def _account(registry: ClubRegistry, guest: Guest) -> Account:
    db, handles = registry.db, notices.handles(registry.db, guest.key)
    return Account(
        devices=members.devices(db, guest.key, guest.device),
        handles={service: handles.get(service, "") for service in registry.courier.services},
        failing=notices.failing(db, guest.key),
    )
