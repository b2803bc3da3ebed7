"""The list of options that most screens are made of."""

import asyncio

import pytest
from textual.app import App

from tui.terminal.base.menu import Menu


@pytest.mark.parametrize(("height", "lands_on"), [(0, 0), (7, 5)])
def test_page_down_turns_the_page_only_if_there_is_one(height, lands_on):
    async def script():
        async with App().run_test() as pilot:
            menu = Menu(*[(f"Entry {n}", f"entry{n}") for n in range(20)])
            menu.styles.height = height
            await pilot.app.mount(menu)
            await pilot.pause()
            menu.focus()
            await pilot.press("pagedown")
            assert menu.highlighted == lands_on

    asyncio.run(script())
