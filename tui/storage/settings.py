"""The user's settings: `settings.toml` in the data folder, which they may also edit by hand."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Final, Literal, NamedTuple, get_args

from core.catalog import spell
from core.text import lenient_toml
from net.input_limits import DEFAULT_PACE, PACES, SLOWEST_PACE, check_name, default_name
from net.storage.paths import data_dir, replace_file

FORMAT: Final = 1
_MAX_BYTES: Final = 1 << 16

Palette = Literal["dark", "light", "colour-blind"]
PALETTES: Final[tuple[Palette, ...]] = get_args(Palette)
HelpAnswer = Literal["ask", "never"] | int  # a number is a price in dollars
HELP_ANSWERS: Final[tuple[HelpAnswer, ...]] = ("ask", "never", *range(11))


def _validated(schema: dict[str, Any], value: object) -> Any:
    """Validate with pydantic's core alone: the rest of pydantic would add a third to the start."""
    from pydantic_core import SchemaValidator, ValidationError

    try:
        return SchemaValidator(schema).validate_python(value)
    except ValidationError as error:
        raise ValueError(error.errors()[0]["msg"]) from None


def _bare(value: object) -> object:
    return lenient_toml.bare(value) if isinstance(value, str) else value


def _read_switch(value: object) -> object:
    return _validated({"type": "bool"}, _bare(value))


def _read_name(value: object) -> object:
    return check_name(_validated({"type": "str"}, value))


def _read_theme(value: object) -> object:
    word = _validated({"type": "str"}, value)
    for palette in PALETTES:
        if palette.replace("-", "") == lenient_toml.keyword(word).replace("_", ""):
            return palette
    raise ValueError(f"{word!r:.40} is unknown: {lenient_toml.nearest(word, PALETTES)}")


def _read_pace(value: object) -> object:
    strict = isinstance(value, bool)  # or else `true` would be one second
    return _validated(
        {"type": "float", "ge": 0, "le": SLOWEST_PACE, "strict": strict}, _bare(value)
    )


def _read_help(value: object) -> object:
    word = str(_bare(value)).casefold().replace("$", "").strip()
    for answer in HELP_ANSWERS:
        if word in (str(answer), show_help(answer)):
            return answer
    raise ValueError(f'it must be "ask", "never", or a price from 0 to {HELP_ANSWERS[-1]}')


def show_help(answer: HelpAnswer) -> str:
    return {"ask": "ask me", "never": "never", 0: "free"}.get(answer, f"${answer}")


class Setting(NamedTuple):
    """A setting's check, its row in the form and its line in the manual. By default, a switch."""

    label: str
    help: str
    read: Callable[[object], object] = _read_switch  # raises `ValueError` for a wrong value
    # The values that the form offers. With none, it shows a text field.
    offered: tuple[Any, ...] = (
        False,
        True,
    )
    show: Callable[[Any], str] = spell
    tip: str = ""  # on its keys, which only a terminal has

    @property
    def explanation(self) -> str:
        return f"{self.help} {self.tip}".strip()


class Settings(NamedTuple):
    """Each setting is declared here, and nowhere else."""

    name: Annotated[
        str, Setting("Your name", "What you are called at a new table.", _read_name, ())
    ]
    theme: Annotated[
        Palette,
        Setting(
            "Colours",
            "Dark, light, or colour-blind, which sets no red against green.",
            _read_theme,
            PALETTES,
        ),
    ] = "dark"
    ascii: Annotated[
        bool, Setting("ASCII only", "For a terminal or a font that lacks the drawing characters.")
    ] = False
    reduced_motion: Annotated[
        bool, Setting("Reduced motion", "No dice tumble, no banners unroll, and nothing slides.")
    ] = False
    bell: Annotated[bool, Setting("Bell", "Ring when the table starts to wait for you.")] = True
    confirm_turn: Annotated[
        bool, Setting("Confirm turns", "Ask before the move that ends your turn.")
    ] = False
    pace: Annotated[
        float,
        Setting(
            "Bots' pace",
            "The pause before a bot's move in a new game.",
            _read_pace,
            PACES,
            "{:g} s".format,
            "At a table, press + or -.",
        ),
    ] = DEFAULT_PACE
    bots_talk: Annotated[
        bool, Setting("Bots talk", "Show their remarks, and their reasons for a refusal.")
    ] = True
    always_hold: Annotated[
        bool,
        Setting("Always hold", "In Undermined, stop at every moment for Events until you pass."),
    ] = False
    help_answer: Annotated[
        HelpAnswer,
        Setting(
            "Calls for help",
            "In Undermined, your standing answer: ask, never, or a price.",
            _read_help,
            HELP_ANSWERS,
            show_help,
            "At a table, press @.",
        ),
    ] = "ask"


SETTINGS: Final[dict[str, Setting]] = {
    key: get_args(annotation)[1] for key, annotation in Settings.__annotations__.items()
}


def path(folder: Path | None = None) -> Path:
    """Here and below, `folder` is a data folder other than the user's."""
    return (folder or data_dir()) / "settings.toml"


def load(folder: Path | None = None) -> tuple[Settings, list[str]]:
    """The settings, and what is wrong with the file. What is wrong keeps its default."""
    try:
        text = _text(folder)
    except ValueError as error:
        return Settings(default_name()), [f"{path(folder)}: {error}"]
    good: dict[str, Any] = {}
    problems = []
    for statement in lenient_toml.statements(text):
        if statement.problem:
            problems.append(f"{path(folder)}: {statement.problem}")
        for key, value in statement.table.items():
            try:
                good |= _checked(lenient_toml.keyword(key), value, good)
            except ValueError as error:
                problems.append(f"{path(folder)}: {key!r:.40} {error}")
    return Settings(default_name())._replace(**good), problems


def _checked(key: str, value: object, so_far: dict[str, Any]) -> dict[str, Any]:
    if key == "format":
        if str(_bare(value)) != str(FORMAT):
            raise ValueError(f"is not {FORMAT}: a newer version of Undercities may have written it")
        return {}
    if key not in SETTINGS:
        raise ValueError(f"is no setting: {lenient_toml.nearest(key, SETTINGS)}")
    if key in so_far:
        raise ValueError("is given twice")
    try:
        return {key: SETTINGS[key].read(value)}
    except ValueError as error:
        raise ValueError(f"is wrong: {error}") from None


def _text(folder: Path | None) -> str:
    try:
        with path(folder).open("rb") as file:
            contents = file.read(_MAX_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise ValueError(f"it can't be read: {error.strerror}") from None
    if len(contents) > _MAX_BYTES:
        raise ValueError("it is larger than 64 KiB")
    return lenient_toml.decode(contents).text


def store(changes: dict[str, Any], folder: Path | None = None) -> None:
    """Change these lines of the file and no others. A `ValueError` says why that failed."""
    try:
        text = _text(folder) or f"format = {FORMAT}\n"
        for key, value in changes.items():
            text = _with_setting(text, key, value)
        replace_file(path(folder).resolve(), text.encode())
    except ValueError as error:
        raise ValueError(f"{path(folder)}: {error}") from None
    except OSError as error:
        raise ValueError(f"{path(folder)} can't be written: {error.strerror}") from None


def _with_setting(text: str, key: str, value: object) -> str:
    """The first line about this setting is changed, even a faulty one. Otherwise one is added."""
    import tomlkit  # slow to import

    statements = list(lenient_toml.statements(text.removesuffix("\n") + "\n"))
    lines, new = [statement.text for statement in statements], tomlkit.dumps({key: value})
    for place, statement in enumerate(statements):
        line = lenient_toml.tidy(statement.text)
        typed = next(iter(statement.table), re.split("[=:]", line)[0])
        if lenient_toml.keyword(typed) == key and not line.lstrip().startswith("["):
            if statement.table:  # its spelling and its comment stay
                document = tomlkit.parse(line)
                document[typed] = value
                new = tomlkit.dumps(document)
            return "".join([*lines[:place], new, *lines[place + 1 :]])
    return "".join([*lines, new])
