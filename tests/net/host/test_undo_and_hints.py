"""Undo, hints, clocks, and looking back on a save."""

import pytest

from net import protocol
from net.host.table import Table, moves
from net.host.table.seats import sit
from net.protocol import Hints, Refusal
from net.storage.paths import private_dir
from net.storage.saves.save_file import SaveError
from net.storage.saves.saved_game import SavedGame
from tests.net.hosting import first_move, hosting, played, refusal_to, table, until


def two_at(game="cities"):
    held = table(game=game, options={"first": 1} if game == "undermined" else {})
    sit(held, "ada", "Ada")
    sit(held, "bo", "Bo")
    return held


def move(held, seat, which=0):
    moves.play(held, seat, held.owed(seat), held.game.choices(seat)[which])


def test_undo_goes_back_move_by_move_and_the_save_follows():
    held = two_at()
    start = held.game.dump()
    move(held, 0)
    move(held, 0)
    for _ in range(2):
        assert moves.play(held, 0, held.owed(0), None)
    assert not moves.play(held, 0, held.owed(0) - 1, None)  # a repeat of the last request
    assert (held.game.dump(), held.undo_stack.can_undo(0)) == (start, False)
    held.close(for_good=False)
    saved_game = SavedGame(next(private_dir("saves", "hosted").glob("*.ucsave")))
    assert (saved_game.latest.dump(), list(saved_game.moves())) == (start, [])


def test_undo_stops_where_another_player_has_decided():
    held = two_at()
    move(held, 0)
    move(held, 1)
    with pytest.raises(Refusal, match="nothing can be taken back"):
        moves.play(held, 0, held.owed(0), None)


def test_dice_cannot_be_taken_back():
    held = two_at("undermined")
    for title in ("Mine with", "Roll"):
        choice = next(c for c in held.game.view(0).decision.choices if c.title.startswith(title))
        moves.play(held, 0, held.owed(0), choice.move)
        assert held.undo_stack.can_undo(0) == (title != "Roll")


def test_hints_are_off_among_people_until_the_owner_turns_them_on(stack, join):
    address = stack.enter_context(hosting(table()))
    ada, bo = join(address, "Ada"), join(address, "Bo")
    until(lambda: ada.update.view and bo.update.view, ada, bo)
    for message, reason in ((protocol.AskHint(), "off"), (protocol.Adjust(hints=True), "owner")):
        bo.send(message)
        assert reason in refusal_to(bo).reason
    ada.send(protocol.Adjust(hints=True))
    until(lambda: bo.update.table.hints, ada, bo)
    bo.send(protocol.AskHint())
    answers = []
    until(lambda: answers.extend(n for n in bo.poll() if isinstance(n, Hints)) or answers, ada)
    legal = {choice["move"] for choice in bo.update.view["decision"]["choices"]}
    assert answers[0].final and len({hint.move for hint in answers[0].hints} & legal) == 3
    assert {hint.move for hint in [*answers[0].hints, *answers[0].others] if hint.why} == legal
    assert [seat.hinted for seat in bo.update.table.seats] == [False, False]  # until the end


def test_save_is_not_handed_out_before_the_end(stack, join):
    ada = join(stack.enter_context(hosting(table(1))))
    ada.play(first_move(ada.update.view))
    ada.send(protocol.Fetch())
    assert "not over" in refusal_to(ada).reason


@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_branch_of_an_unfinished_game_is_dealt_anew(game, tmp_path):
    saved_game = SavedGame(played(game, 6, people=["Ada"], bots=["normal"], folder="offline"))
    again = Table.resume(saved_game.branch(3, [0], tmp_path))
    again.close(for_good=False)
    then = saved_game.at(3)
    assert again.game.view(0) == then.view(0)
    assert again.game.view(1).hand != then.view(1).hand
    assert [seat.level for seat in again.seats] == [None, "normal"]


def test_branch_of_a_finished_game_is_the_same_game(tmp_path):
    saved_game = SavedGame(played(people=["Ada"]))
    again = Table.resume(saved_game.branch(9, [0], tmp_path))
    again.close(for_good=False)
    assert again.game.dump() == saved_game.at(9).dump()
    with pytest.raises(SaveError, match="no move left"):
        saved_game.branch(saved_game.steps - 1, [0], tmp_path)
