"""The rating's arithmetic. `scripts/benchmarks/rating.py` has the simulated players."""

import random
import statistics
from itertools import pairwise, product

import pytest

from ai.levels import ladder
from ai.rating import CONFIDENCE
from core import catalog
from scripts.benchmarks.rating import MODELS, RIVALS, TABLES, career, row
from tui.storage import rating
from tui.storage.history import History

tables = pytest.mark.parametrize(("game", "seats"), TABLES)


def finish(game, bots, place):
    """With this many of the bots ahead."""
    scores = [2 * (len(bots) - place) + 1, *range(2 * len(bots), 0, -2)]
    return row(game, bots, scores, [scores.index(max(scores))])


def values(*games):
    return [each.value for each in rating.ratings(History(games=games), games[0].game)]


def even_run(game, seats, count):
    """Against `normal`, in each place in turn."""
    return [finish(game, ["normal"] * (seats - 1), number % seats) for number in range(count)]


@tables
def test_margin_holds_the_strength_as_often_as_it_claims(game, seats):
    cases = product(MODELS, RIVALS, range(8))
    careers = [list(career(game, seats, *case, (1, 5, 40))) for case in cases]
    for checks in zip(*careers, strict=True):
        # The allowance is three standard errors of so small a sample.
        assert statistics.fmean(check.covered for check in checks) > CONFIDENCE - 0.055
    assert statistics.median(late.rating.margin for *_, late in careers) <= 200


@tables
def test_no_game_moves_it_by_more_than_150_or_the_wrong_way(game, seats):
    chance, games = random.Random(1), []
    for _ in range(40):  # streaks, so that some results come as a great surprise
        bots, place = chance.choices([*ladder(game)], k=seats - 1), chance.choice([0, seats - 1])
        games += [finish(game, bots, place)] * chance.choice([1, 1, 3, 40])
    for played, (before, after) in zip(games, pairwise(values(*games)), strict=True):
        assert 0 <= (after - before if played.won else before - after) <= 150


@pytest.mark.parametrize("game", catalog.GAMES)
def test_it_recovers_from_the_longest_streaks(game):
    weakest, *_, best = ladder(game)
    losses, wins = [finish(game, [weakest] * 3, 3)] * 2000, [finish(game, [best] * 3, 0)] * 2000
    found = values(*losses, *wins, *losses[:100], *even_run(game, 2, 100))
    assert max(abs(after - before) for before, after in pairwise(found)) <= 150
    assert min(found) >= 0
    assert found[-1] == pytest.approx(ladder(game)["normal"], abs=50)


@tables
def test_one_win_over_normal_bots_does_not_pass_hard(game, seats):
    before, after = values(finish(game, ["normal"] * (seats - 1), 0))
    assert before < after < ladder(game)["hard"]


@tables
def test_no_run_of_wins_over_novices_passes_normal(game, seats):
    assert max(values(*[finish(game, ["novice"] * (seats - 1), 0)] * 200)) < ladder(game)["normal"]


@tables
def test_better_place_gives_a_better_rating(game, seats):
    run, bots = even_run(game, seats, 12), ["normal"] * (seats - 1)
    found = [values(*run, finish(game, bots, place))[-1] for place in range(seats)]
    assert all(better > worse for better, worse in pairwise(found))


@pytest.mark.parametrize("level", ladder("undermined"))
@pytest.mark.parametrize("rest", [[], [3, 3], [0, 1, 2, 3]], ids=len)
def test_shared_win_lies_between_a_win_and_a_loss_on_the_tie_break(level, rest):
    run, bots = even_run("undermined", 2, 12), [level] * (1 + len(rest))
    won, shared, lost = (
        values(*run, row("undermined", bots, [12, 12, *rest], winners))[-1]
        for winners in ([0], [0, 1], [1])
    )
    assert won > shared > lost


def test_tie_with_an_equal_changes_nothing():
    before, after = values(row("undermined", ["steady"], [12, 12], [0, 1]))
    assert after == before


@tables
def test_giving_up_is_a_loss_to_every_rival(game, seats):
    run, bots = even_run(game, seats, 12), ["normal"] * (seats - 1)
    given_up = finish(game, bots, 0).model_copy(update={"gave_up": True})
    *_, before, after = values(*run, given_up)
    assert before > after == values(*run, finish(game, bots, seats - 1))[-1]


@tables
def test_it_is_provisional_until_it_has_settled(game, seats):
    found = rating.ratings(History(games=even_run(game, seats, 40)), game)
    assert all(each.provisional for each in found[:6])
    assert not any(each.provisional for each in found[25:])


def test_wins_that_say_little_do_not_settle_it():
    games = [finish("cities", ["novice"], 0)] * 100
    assert rating.ratings(History(games=games), "cities")[-1].provisional


def test_remark_is_about_the_latest_rated_game():
    win, start = finish("cities", ["normal"] * 3, 0), ladder("cities")["steady"]
    hinted = win.model_copy(update={"hinted": True})
    assert rating.remark(History(games=[hinted]), "cities") == ""
    said = rating.remark(History(games=[win, hinted]), "cities")
    assert said == f"Your provisional rating: {start + 150} (+150)"
    games = even_run("cities", 2, 40)
    *_, before, after = values(*games)
    assert (
        rating.remark(History(games=games), "cities") == f"Your rating: {after} (-{before - after})"
    )
