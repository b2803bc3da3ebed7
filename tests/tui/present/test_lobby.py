"""The presenters of the hall, the lobby and the form for a set-up."""

from net.storage.seating.setup import TableSetup
from tests.net.memory_client import client_at
from tests.tui.present.presenting import host_of
from tui.parts.acts import SAY, Act
from tui.parts.effects import Confirm, Leave, Open, Ring
from tui.parts.text import words
from tui.present.lobby.hall import NEW_TABLE, HallPresenter
from tui.present.lobby.presenter import LobbyPresenter
from tui.present.lobby.setup import SetupForm
from tui.session.live import LiveSession
from tui.session.stage import stage_of


class Guest:
    def __init__(self, host, name, **join):
        self.session = LiveSession(client_at(host, name, marks_ready=True, **join))
        self.presenter, self.hall = LobbyPresenter(self.session), HallPresenter(self.session)

    @property
    def stage(self):
        self.session.poll()
        return stage_of(self.session).kind

    @property
    def lobby(self):
        assert self.stage != "hall"
        return self.presenter.lobby()

    def pick(self, label):
        return self.presenter.act(next(a for a in self.lobby.menu if a.label.startswith(label)))


def test_game_starts_when_everyone_is_ready_and_a_nudge_rings_the_last():
    host = host_of("cities", 2)
    ada, bo = Guest(host, "Ada"), Guest(host, "Bo")
    ada.pick("I'm ready")
    assert [(s.name, s.notes, s.ready) for s in bo.lobby.seats] == [
        ("Ada", "owner", True),
        ("Bo", "you", False),
    ]
    assert bo.lobby.status[0] == "The game starts when you are ready."
    ada.pick("Nudge Bo")
    assert bo.stage == "lobby" and bo.presenter.follow() == [Ring()]
    bo.presenter.act(SAY, "Coming")
    bo.pick("I'm ready")
    assert (ada.stage, words(ada.lobby.chat[-1].text)) == ("game", "Bo: Coming")


def test_removal_asks_first_and_can_be_reversed():
    host = host_of("cities", 3)
    ada, bo = Guest(host, "Ada"), Guest(host, "Bo")
    (question,) = ada.pick("Remove Bo")
    assert isinstance(question, Confirm) and bo.stage == "lobby"
    ada.presenter.act(question.act)
    assert bo.stage == "hall"
    assert bo.hall.hall().offers[0].act.label.endswith("(you were removed)")
    ada.pick("Let Bo back in")
    assert bo.stage == "lobby"


def test_only_what_the_menu_has_is_done():
    host = host_of("cities", 3)
    ada, bo = Guest(host, "Ada"), Guest(host, "Bo")
    for act in (*[each for each in ada.lobby.menu if each not in bo.lobby.menu], Act("confirm")):
        assert bo.presenter.act(act) == []
    assert not bo.lobby.seats[2].notes and bo.session.poll() == []


def test_owner_changes_the_set_up_through_the_form():
    ada = Guest(host_of("cities", 3, clock=60), "Ada")
    assert ada.pick("Change seats") == [Open("setup")]
    form = SetupForm(ada.presenter.setup(), lan_seats=True, local_seats=False)
    form.set("seats", "4")
    form.set("bot-2", "easy")
    form.set("cities-contracts", "yes")
    form.set("cities-boards", "no such board")
    ada.presenter.configure(form.plan().setup)
    assert ada.lobby.seats[3].notes == "easy bot" and ada.session.update.table.clock == 60
    assert words(ada.lobby.spelled_options.text).startswith("boards: basic, contracts: yes")
    assert ada.lobby.options == ("Player boards: basic", "Contracts")


def test_form_offers_only_the_rows_of_its_game_and_size():
    form = SetupForm(None, lan_seats=False, local_seats=True)
    form.set("game", "Undermined! Pairadice City")
    form.set("seats", "3")
    form.set("bot-0", "a person at this keyboard")
    offered = [field.id for field in form.form().fields if field.values]
    assert offered[:5] == ["game", "seats", "bot-0", "bot-1", "rivals"]
    assert all(id.startswith("undermined-") for id in offered[5:])
    plan = form.plan()
    assert (plan.setup.bots, len(plan.setup.rivals), plan.company) == (["normal"], 1, 1)


def test_menu_during_a_game_leads_back_to_the_table_and_asks_before_giving_up():
    ada = Guest(host_of("undermined", 2, ["random"]), "Ada")
    assert ada.pick("Pause") == [Open("table")]
    (question,) = ada.pick("Leave for good")
    assert ada.presenter.act(question.act) == [Leave(for_good=True)]


def test_hall_lists_the_tables_and_seats_or_opens_one():
    host = host_of("cities", 3)
    Guest(host, "Ada")
    bo = Guest(host, "Bo")
    bo.pick("See the other tables")
    assert bo.stage == "hall"
    sit, watch, new = bo.hall.hall().offers
    assert (sit.act.label, sit.players) == ("Sit at Underwater Cities", "Ada, empty, empty")
    assert new.act == NEW_TABLE and bo.hall.act(NEW_TABLE) == [Open("setup")]
    bo.hall.act(watch.act)
    assert (bo.stage, bo.session.update.seat) == ("lobby", None)
    assert bo.hall.act(sit.act) == []  # it is no longer on offer
    bo.pick("See the other tables")
    bo.hall.open_table(TableSetup(game="undermined", seats=2))
    assert bo.lobby.title == "Undermined! Pairadice City"
