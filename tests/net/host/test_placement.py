"""Where a client is put that names no table."""

from tests.net.host.test_seats import NEW, abandon_a_game, place


def open_game(host, name):
    host.join(name, watch=True)
    host.do(name, type="open", game="cities", seats=2, bots=["easy"])
    return host.seen(name)["table"]["id"]


def test_own_seat_comes_before_a_table_where_strangers_wait(memory_host):
    host = memory_host()
    own = abandon_a_game(host, "Ada")
    host.join("Bo", "Ada", **NEW)
    assert place(host, "Ada") == (own, 0) != place(host, "Bo")


def test_free_seat_among_people_comes_before_watching(memory_host):
    host = memory_host(seats=3)
    open_game(host, "Ada")
    host.join("Bo")
    host.join("Cy", **NEW)
    assert place(host, "Cy") == (place(host, "Bo")[0], 1)


def test_late_comer_gets_the_hall_when_two_games_are_equally_likely(memory_host):
    host = memory_host()
    first = open_game(host, "Ada")
    host.join("Cy", **NEW)
    open_game(host, "Bo")
    host.join("Di", **NEW)
    assert [place(host, "Cy"), place(host, "Di")] == [(first, None), "hall"]


def test_first_to_arrive_on_a_new_machine_is_shown_the_game_that_misses_them(memory_host):
    host = memory_host()
    game = abandon_a_game(host, "Ada", "Bo")
    host.restart()
    host.join("Bo's laptop", name="bo", **NEW)
    host.join("Cy", **NEW)
    assert place(host, "Bo's laptop") == (game, None) and place(host, "Cy")[1] == 0
