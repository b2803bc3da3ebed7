"""Writes a game's built-in content as a pack to edit."""

import re
from pathlib import Path

import tomli

from core import catalog
from core.packs.loader import built_in_files
from core.packs.reader import FORMAT

_HEADER = """\
# A pack for {title}. Every .toml file in this folder is part of it.
#
#   uc-pack check FOLDER     finds mistakes, and lets bots try it
#   uc-play --pack FOLDER    plays it
#
# The comment above an entry says what it did when it was exported. The game words each card from
# its effect, so there is no text to type. The manual's page "Effects" lists all that a card can do.

format = {format}
game = "{game}"
# name = "My pack"    # what the screens call it; otherwise, the folder's name

# With true, the built-in content stays, and the pack holds only what it adds, changes or removes.
extend = false
"""


def export(game: str, folder: Path) -> list[str]:
    """Write the files and return their names. It overwrites nothing, but raises `ValueError`."""
    header = _HEADER.format(title=catalog.game_info(game).title, format=FORMAT, game=game)
    files = {"pack.toml": header} | {
        n: _with_comments(game, t) for n, t in built_in_files(game).items()
    }
    try:
        if folder.exists() and any(path.suffix.casefold() == ".toml" for path in folder.iterdir()):
            raise ValueError(f"{folder} holds a pack already: name a new folder")
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, "utf-8")
    except OSError as error:
        raise ValueError(f"{folder} can't be written: {error.strerror}") from None
    return list(files)


def _with_comments(game: str, text: str) -> str:
    """A content file with a comment above each entry: its text, and its name if it has none."""
    info, data = catalog.game_info(game), tomli.loads(text)
    meanings = {card.name.casefold(): card.text for s in info.card_groups(None) for card in s.cards}
    entries = {
        section: iter(
            zip(info.schema().identify(section, data[section]), data[section], strict=True)
        )
        for section in set(re.findall(r"(?m)^\[\[(\w+)\]\]$", text))
    }

    def commented(heading: re.Match[str]) -> str:
        name, entry = next(entries[heading[1]])
        parts = ["" if "name" in entry else f'"{name}"', meanings.get(name.casefold(), "")]
        comment = ": ".join(filter(None, parts))
        return f"# {comment}\n{heading[0]}" if comment else heading[0]

    return re.sub(r"(?m)^\[\[(\w+)\]\]$", commented, text)
