"""Names in any script keep every row at its width, and a name must be visible."""

import pytest
from rich.cells import cell_len

from net.host.table.seats import sit
from net.input_limits import check_chat, check_name
from tests.net.hosting import table
from tests.tui.driving import LARGE, SMALL, on_table, press, text

NAMES = ["👨\u200d👩\u200d👧 Ada", "❤\ufe0f Bo", "👍🏽 1\ufe0f\u20e3 🇨🇿", "鯨 e\u0301 a\u200db"]


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize(("size", "others"), [(SMALL, NAMES), (LARGE, NAMES[::-1])])
@pytest.mark.parametrize("game", ["cities", "undermined"])
def test_rows_keep_their_width(game, size, others, ascii_only):
    async def script(pilot, _):
        pilot.app.change_settings(ascii=ascii_only)
        for key in ("escape", "l"):
            await press(pilot, key)
            assert {cell_len(row) for row in text(pilot.app).split("\n")} == {size[0]}

    on_table(table(4, ["easy"] * 4, game).game, script, size, others=others)


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \ufeff", "\u0301", "\ufe0f\u2060"])
def test_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(ValueError, match="can be seen"):
        check_name(name)


def test_line_of_chat_that_cannot_be_seen_is_refused():
    with pytest.raises(ValueError, match="line of chat"):
        check_chat("\u200b")


def test_names_that_look_alike_are_numbered():
    held = table(3)
    sit(held, "ada", "Ada")
    sit(held, "other", "A\u200bda")
    assert held.seats[1].name.endswith(" 2")
