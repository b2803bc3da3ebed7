"""Ladders, seasons, leaderboards, tournaments and the export."""

import csv
import io

import pytest

from ai.rating import Rater
from ai.strength import Outcome
from net.storage.club import export
from net.storage.club.database import DAY

TODAY = "day/cities/2027-02-01"


def played(club, *names, **plan):
    """The names of a game that has been played to its end, the winner's first."""
    table = club.open(*names, **{"game": "cities", "days": 1} | plan)
    club.finish(table)
    result = club.seen(names[0])["result"]
    seats = sorted(
        range(len(names)), key=lambda s: (s not in result["winners"], -result["scores"][s])
    )
    return [names[seat] for seat in seats]


def play_deal(club, name, deal, **more):
    club.do(name, type="play-deal", deal=deal, **more)
    club.finish(table := club.seen(name)["table"]["id"])
    return table


def test_ladder_rates_as_the_players_own_rating_does_and_keeps_head_to_head(club):
    winner, loser = played(club, "Ada", "Bo")
    club.restart()
    club.join("Cy")
    rater = Rater("cities")
    rater.add(Outcome(ahead=(), tied=(), behind=(rater.rating.value,)))
    ladder = club.page("Cy", "ladder", game="cities")
    assert [(row["name"], row["games"], row["wins"]) for row in ladder["rows"]] == [
        (winner, 1, 1),
        (loser, 1, 0),
    ]
    assert ladder["rows"][0]["rating"] == rater.rating.value > ladder["rows"][1]["rating"]
    assert {feat["name"] for feat in ladder["records"]} == {winner}
    (row,) = club.page("Cy", "rivals", game="cities", subject=loser)["rows"]
    assert row == {"name": winner, "ahead": 0, "tied": 0, "behind": 1}
    assert club.page("Cy", "ladder", game="undermined")["rows"] == []


def test_game_against_bots_alone_or_with_hints_is_recorded_but_not_rated(club):
    played(club, "Ada", bots=["easy"])
    club.do("Ada", type="open", game="cities", seats=2)
    club.do("Ada", type="adjust", hints=True)
    club.join("Bo", table=(table := club.seen("Ada")["table"]["id"]))
    club.finish(table)
    assert club.page("Cy", "ladder", game="cities")["rows"] == []
    assert len(club.page("Cy", "past")["games"]) == 2
    assert len(club.page("Cy", "past", subject="Bo")["games"]) == 1


def test_whoever_leaves_comes_last(club):
    table = club.open("Ada", "Bo", "Cy", game="cities", days=1)
    club.leave("Bo", for_good=True)
    club.finish(table)
    assert [(row["name"], row["points"]) for row in club.page("Cy", "season")["rows"]][-1] == (
        "Bo",
        0,
    )


def test_game_that_all_have_left_counts_by_the_order_of_leaving_and_gets_no_hints(club):
    club.open("Ada", "Bo", game="cities", days=1)
    club.leave("Bo", for_good=True)
    assert not club.seen("Ada")["table"]["hints"]
    club.leave("Ada", for_good=True)
    club.work()
    assert [row["name"] for row in club.page("Cy", "ladder", game="cities")["rows"]] == [
        "Ada",
        "Bo",
    ]


def test_season_ends_with_a_champion(club):
    order = played(club, "Ada", "Bo", "Cy")
    season = club.page("Ada", "season")
    assert [(row["name"], row["points"]) for row in season["rows"]] == list(
        zip(order, (2, 1, 0), strict=True)
    )
    assert (season["name"], season["champions"]) == ("2027 Q1", {})
    club.restart(down_for=60 * DAY)
    club.join("Ada")
    season = club.page("Ada", "season")
    assert (season["rows"], season["champions"]) == ([], {"2027 Q1": order[:1]})
    assert club.page("Ada", "season", subject="2027 Q1")["is_over"]


def test_any_member_can_fetch_a_finished_game_and_none_a_running_one(club):
    table = club.open("Ada", "Bo", days=1)
    assert club.problem("Cy", type="fetch", table=table) == "not-allowed"
    club.finish(table)
    club.go_home("Ada", "Bo")
    assert club.ask("Cy", type="fetch", table=table)[0]["type"] == "record"


def test_result_is_offered_until_one_of_the_members_devices_has_collected_it(club):
    played(club, "Ada", "Bo")
    club.restart()
    club.join("Ada", collects_results=True)
    (result,) = club.seen("Ada")["uncollected"]
    club.do("Ada", type="collect", table=result["table"])
    club.join("Ada", table=result["table"])
    club.do("Ada", type="chat", text="Good game!")
    assert club.seen("Ada")["uncollected"] == [] and len(club.page("Ada", "past")["games"]) == 1


def test_leaderboard_has_only_first_tries(club):
    first = play_deal(club, "Ada", TODAY)
    play_deal(club, "Ada", TODAY)
    play_deal(club, "Bo", TODAY, known=True)
    club.do("Cy", type="play-deal", deal=TODAY)
    club.leave("Cy", for_good=True, to_hall=True)
    play_deal(club, "Cy", TODAY)
    assert [row["table"] for row in club.page("Ada", "board", subject=TODAY)["rows"]] == [first]


def test_first_try_is_taken_up_again_and_has_no_help(club):
    challenge = club.page("Ada", "deals", game="undermined")["deals"][1]["id"]
    club.do("Ada", type="play-deal", deal=challenge)
    table = club.seen("Ada")["table"]["id"]
    club.restart()
    club.join("Ada")
    club.do("Ada", type="play-deal", deal=challenge)
    club.work()
    club.play_turn("Ada")
    assert club.seen("Ada")["table"]["id"] == table and club.seen("Ada")["take_back"] is None
    assert club.problem("Ada", type="adjust", hints=True) == "not-allowed"
    assert club.problem("Ada", type="hand-over", seat=0) == "not-allowed"


@pytest.mark.parametrize(
    "deal",
    [
        "day/cities/2027-02-02",
        "day/cities/2027-01-31",
        "day/cities/20270201",
        "tournament/1/1",
        "tournament/" + "9" * 40 + "/1",
        "challenge/cities/x",
        "",
    ],
)
def test_deal_that_is_not_open_is_refused(deal, club):
    assert club.problem("Ada", type="play-deal", deal=deal) == "not-allowed"


def test_tournament_gives_all_the_same_deals_and_hides_their_moves_until_they_have_played(club):
    def may_see(name, table):
        (listed,) = [game for game in club.page(name, "past")["games"] if game["table"] == table]
        club.wait(5)  # fetching uses up much of the limit on messages
        fetched = club.problem(name, type="fetch", table=table) is None
        watched = club.problem(name, type="join", name=name, table=table, watch=True) is None
        assert listed["may_replay"] == fetched == watched
        return fetched

    club.do("Ada", type="open-tournament", game="cities", deals=2, days=3)
    views = []
    for name in ("Ada", "Bo"):
        club.do(name, type="play-deal", deal="tournament/1/1")
        views.append(club.seen(name)["view"]["hand"])
    adas, bos = (club.seen(name)["table"]["id"] for name in ("Ada", "Bo"))
    assert views[0] == views[1] and club.page("Cy", "running")["games"] == []
    assert club.problem("Cy", type="join", name="Cy", table=adas, watch=True) == "not-allowed"
    club.join("TV", watch=True)
    assert club.seen("TV")["tables"] == []
    club.finish(adas)
    assert not may_see("Bo", adas) and not may_see("Cy", adas)
    club.finish(bos)
    assert may_see("Bo", adas)
    club.do("Bo", type="play-deal", deal="tournament/1/2")
    late = club.seen("Bo")["table"]["id"]
    second = play_deal(club, "Ada", "tournament/1/2")
    club.let_pass(days=3.1)
    assert may_see("Cy", adas) and not may_see("Bo", second)
    club.finish(late)
    rows = club.page("Cy", "tournament", subject="1")["rows"]
    assert {row["name"]: row["games"] for row in rows} == {"Ada": 2, "Bo": 1}
    assert sum(row["points"] for row in rows) == 4


@pytest.mark.parametrize("name", ["=1+1", "+49", "-2", "@sum", "007", "TRUE", "Mar 3", "1/2"])
def test_name_that_a_spreadsheet_would_misread_is_marked_as_text(name):
    assert export.as_text(name) == f"'{name}"


def test_export_has_a_row_for_each_seat(club):
    club.do("Ada", type="rename", name='=HYPERLINK("x"),;=2')
    club.do("Bo", type="rename", name="Zoë")
    played(club, "Ada", "Bo", bots=["easy"])
    rows = list(csv.DictReader(io.StringIO(club.page("Cy", "results")["csv"])))
    assert [row["name"] for row in rows[:2]] == ["'=HYPERLINK(\"x\"),;'=2", "Zoë"]
    assert [(row["is_member"], row["bot"]) for row in rows[1:]] == [("1", ""), ("0", "easy")]
    assert sum(int(row["won"]) for row in rows) == 1
