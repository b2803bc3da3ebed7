"""A real `uc-host --club`: joining it, its notices through Apprise, and its backups."""

import csv
import json
import shutil
import socket
import subprocess
import threading
import zipfile
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from net.client.client import Client, Status
from net.client.errors import JoinError
from net.host.club import courier
from net.input_limits import check_handle
from net.protocol import Join, Open, club
from net.storage.club import backup, database, lists, members, services, standings
from net.storage.club.database import Database
from net.storage.saves.save_file import SaveError
from net.transport.address import Address
from tests.net.club.founding import found_club
from tests.net.club.in_memory import MemoryClub
from tests.net.hosting import CODE, TIMEOUT, first_move, until
from tests.test_commands import LOCAL, command, run, started

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "club-1.zip"


@contextmanager
def club_host():
    line = command(f"uc-host --club --pace 0 --code {CODE} {LOCAL} --port 0")
    with started(line, stdin=subprocess.DEVNULL) as process:
        yield Address.parse(next(line for line in process.stdout if "uc-join" in line).split()[1])


def joined(address, name, code=CODE, **more):
    return closing(Client(address, Join(name=name, code=code, **more), TIMEOUT))


def name_services(data_dir, text):
    (data_dir / "club").mkdir(parents=True, exist_ok=True)
    (data_dir / "club" / services.FILE).write_bytes(
        text if isinstance(text, bytes) else text.encode()
    )
    return data_dir / "club"


@pytest.fixture
def stand_in():
    """A service on loopback. Its `posts` are each a path and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append((self.path, body))
            self.send_response(server.status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.status = [], 200
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_games_go_on_and_notices_arrive_while_a_service_hangs_and_a_backup_is_made(
    stand_in, data_dir, tmp_path, monkeypatch
):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        name_services(
            data_dir,
            f'silent = "json://127.0.0.1:{silent.getsockname()[1]}/{{handle}}?rto=600"\n'
            f'ntfy = "ntfy://127.0.0.1:{stand_in.server_port}/{{handle}}"',
        )
        with club_host() as address, joined(address, "Ada") as ada, joined(address, "Bo") as bo:
            for service in ("silent", "ntfy"):
                bo.send(club.SetHandle(service=service, handle="bo-7"))
            ada.send(Open(game="cities", seats=2, days=1))
            ada.send(club.Invite(name="Bo"))
            until(lambda: len(stand_in.posts) == 2, ada, bo)
            bo.go_to(ada.update.table.id, watch=False)
            until(lambda: ada.update.view, ada, bo)
            with started(command("uc-host --backup", tmp_path / "club.zip")) as copying:
                while copying.poll() is None:
                    ada.send(club.SetNotes(text="Kelp"))
                    for client in (ada, bo) if ada.update.table.round < 3 else ():
                        client.poll(0.02)
                        if client.hall is None and client.update.decision is not None:
                            client.play(first_move(client.update.view))
                    ada.poll(0.05)
                    bo.poll()
                assert copying.returncode == 0
            assert "running" in run("uc-host --restore", tmp_path / "club.zip").stderr
    assert [(body["topic"], body["title"]) for _, body in stand_in.posts[:2]] == [
        ("bo-7", "Notices are on"),
        ("bo-7", "An invitation"),
    ]

    elsewhere = tmp_path / "another machine"
    shutil.copytree(data_dir / "keys", elsewhere / "keys", ignore=shutil.ignore_patterns("host.*"))
    monkeypatch.setenv("UC_DATA_DIR", str(elsewhere))
    backup.restore(tmp_path / "club.zip")
    (elsewhere / "club" / services.FILE).unlink()
    with (
        club_host() as address,
        joined(address, "Ada", "OLD CODE", table=ada.update.table.id) as back,
    ):
        assert (back.update.seat, back.update.club.notes) == (ada.update.seat, "Kelp")
        assert back.log == ada.log[: len(back.log)]


def test_device_code_is_proved_as_the_clubs_is_and_commands_reach_a_running_club():
    with club_host() as address, joined(address, "Ada") as ada:
        with pytest.raises(JoinError, match="has a member called Ada"), joined(address, "Ada"):
            pass
        ada.send(club.AddDevice())
        news = []
        until(lambda: news.extend(ada.poll(0.01)) or news)
        with pytest.raises(JoinError, match="code is wrong"), joined(address, "laptop", "1-AAAAAA"):
            pass
        with joined(address, "laptop", news[0].code) as laptop:
            assert laptop.hall.club.name == "Ada" and laptop.joined.code is None
            with started(command("uc-host --restore-member ada")) as restoring:
                until(lambda: laptop.status is Status.CLOSED, laptop)
                code = restoring.stdout.read().split()[-1]
            assert "dropped" in laptop.why_closed
        with joined(address, "laptop", code) as again:
            assert again.hall.club.name == "Ada"


@pytest.mark.parametrize(("status", "left"), [(200, 0), (500, 1)])
def test_notice_stays_until_its_service_has_taken_it(status, left, stand_in, club):
    stand_in.status, club.service_is_up = status, False
    club.do("Ada", type="handle", service="ntfy", handle="a+b@example.org")
    service = services.Service("json", f"json://127.0.0.1:{stand_in.server_port}/to/{{handle}}")
    number = club.db.value("SELECT number FROM notices")
    delivery = courier.Delivery(number, service.url_for("a+b@example.org"), "Title", "<b>Text")
    assert courier.in_a_process(delivery).wait(TIMEOUT) == left
    assert [(path, body["message"]) for path, body in stand_in.posts] == [
        ("/to/a+b@example.org", "<b>Text")
    ]
    assert club.db.value("SELECT count(*) FROM notices") == left


@pytest.mark.parametrize(
    "handle",
    [
        "a/b",
        "a?to=b",
        "a&b",
        "a#b",
        "a,b",
        "a b",
        "..",
        "a..b",
        "x:80",
        "%2f",
        "<@1>",
        "é",
        "a" * 65,
    ],
)
def test_handle_that_could_change_an_address_is_refused(handle):
    with pytest.raises(ValueError, match="a handle has"):
        check_handle(handle)


@pytest.mark.parametrize("handle", ["-1001234567", "ada_7", "ada+club@example.org"])
def test_usual_handles_are_taken(handle):
    assert check_handle(f" {handle} ") == handle


def test_member_can_name_no_service_and_send_few_first_notices(club):
    assert (
        club.problem("Ada", type="handle", service="json://127.0.0.1", handle="x") == "not-allowed"
    )
    problems = [
        club.problem("Ada", type="handle", service="ntfy", handle=f"a{n}") for n in range(11)
    ]
    assert problems[0] is None and problems[-1] == "not-allowed"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a = "ntfy://{handle}"', "after the server"),
        ('a = "json://{handle}.example.org/"', "after the server"),
        ('a = "json://example.org{handle}"', "after the server"),
        ('a = "{handle}://example.org"', "after the server"),
        ('a = "ntfy://example.org/{topic}"', "only {handle}"),
        ("[a]\nurl = 3", "needs an address"),
        ("a = ntfy://example.org", "line 1"),
        ("#" * 70_000, "64 KiB"),
    ],
    ids=range(8),
)
def test_faulty_service_is_named(text, cause, data_dir):
    with pytest.raises(ValueError, match=cause):
        services.read(name_services(data_dir, text))


def test_services_are_read_as_editors_save_them(data_dir):
    text = (
        '# Ours\r\n"Our ntfy" = " ntfys://example.org/{ Handle } "\r\ndiscord = "discord://1/a"\r\n'
    )
    ntfy, discord = services.read(name_services(data_dir, text.encode("utf-16"))).values()
    assert (ntfy.url_for("ada"), ntfy.text_for("ada", "Hi")) == ("ntfys://example.org/ada", "Hi")
    assert discord.text_for("42", "Hi") == "<@42> Hi"


def test_address_that_apprise_does_not_know_stops_the_start():
    known = {
        "ntfy": "ntfys://ntfy.sh/{handle}",
        "telegram": "tgram://123456789:abcdefg_hijklmnop/{handle}",
        "discord": f"discord://{'1' * 18}/{'a' * 64}",
        "e-mail": "mailtos://club:secret@example.org?smtp=mail.example.org&to={handle}",
        "typo": "ntyf://example.org/{handle}",
    }
    with pytest.raises(ValueError, match="for typo"):
        courier.check({name: services.Service(name, url) for name, url in known.items()})


def test_backup_of_the_first_format_is_restored_and_what_was_there_is_kept(data_dir):
    with closing(MemoryClub()) as other:
        other.enrol("Di")
    aside = backup.restore(FORMAT_1)
    with closing(Database(aside / "club" / "club.db")) as db:
        assert [member.name for member in members.everyone(db)] == ["Di"]
    with closing(MemoryClub()) as club:
        roles = [game["role"] for game in club.hall("Ada")["games"]]
        assert roles == ["turn", "turn", "invited", "waiting"]
        assert len(standings.ladder(club.db, "cities", 0)[0].rows) == 3
        for table in lists.unfinished(club.db):
            club.join("Ada", table=table.id, watch=True)
        club.let_pass(days=1.1)
        assert club.notices_to("Ada").count("Your turn") == 1


def test_faulty_backup_changes_nothing(tmp_path, data_dir):
    found_club()
    before = database.path().read_bytes()
    (cut := tmp_path / "cut.zip").write_bytes(FORMAT_1.read_bytes()[:5000])
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("club/club.db", b"no database" * 99)
    for file in (cut, tmp_path / "other.zip", tmp_path / "none.zip"):
        with pytest.raises((ValueError, SaveError), match=r"no backup|damaged|No such"):
            backup.restore(file)
    with pytest.raises(ValueError, match="is no backup"):
        backup.write(database.path())
    assert database.path().read_bytes() == before


def test_database_of_a_later_version_is_left_alone():
    with closing(Database(database.path(), found=True)) as db:
        db.run(f"PRAGMA user_version = {database.VERSION + 1}")
    with pytest.raises(SaveError, match="newer version"):
        Database(database.path(), found=True)


def test_export_and_list_need_no_running_host(tmp_path):
    found_club()
    assert run("uc-host --export", tmp_path / "results.csv").returncode == 0
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["number"] for row in csv.DictReader(file)] == list("11122333")
    assert "waits for Ada" in run("uc-host --club --list").stdout
