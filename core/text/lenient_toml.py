"""Reads the TOML files that people type, as their editors save them."""

import difflib
import json
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

# `tomllib` reads TOML 1.0 or 1.1, depending on the version of Python.
import tomli

_PLACE: Final = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
# Patterns of common mistakes in a line that TOML refuses, each with its advice.
_COMMON_MISTAKES: Final = (
    (r"""^[^"']*[“”„‘’]|[“”‘’]\s*$""", "use straight quotation marks"),
    (r"^\{\\rtf", "this is rich text: save it as plain text"),
    (r"^\s*\[+\w+ +\w+\]", "a heading has no spaces"),
    (r"\w/\w+\s*=", "put a key with a / in quotation marks"),
    (r"[=\[,]\s*0\d", "write a number without zeros in front"),
    (r"=\s*(True|False|TRUE|FALSE|(?i:yes|no))\s*([,}#]|$)", "write true or false, in lower case"),
    (r"=\s*\d+,\d+\s*(#|$)", "write a decimal with a point"),
    (r"=\s*(?!true\b|false\b)[^\W\d]", "put text in quotation marks"),
    (r"(^|[{,])\s*\w+\s*:", "write = after a key"),
    (r"^\s*\w+ +\w+\s*=", "write _ for a space in a key"),
    (r"\\", "write a backslash twice"),
)

# The parser's memory grows with the square of a key's parts, and by a table for each part.
MAX_KEY_PARTS: Final = 32
MAX_DOTS: Final = 50_000  # in all the keys of a file
_STRING: Final = r"""(?:"(?:[^"\\\n]|\\.)*+"?)|'[^'\n]*+'?"""
_COMMENT_OR_LONG_STRING: Final = (
    r"#.*"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
)
_KEY_PART: Final = re.compile(rf"[\w-]++|{_STRING}")
# These three match comments and strings too, so that what is inside them is passed over.
_TOKEN: Final = re.compile(
    rf"{_COMMENT_OR_LONG_STRING}"
    rf"|(?:{_KEY_PART.pattern})(?P<dotted>(?:[ \t]*+\.[ \t]*+(?:{_KEY_PART.pattern}))*+)"
)
_PASTED: Final = re.compile(
    rf"{_COMMENT_OR_LONG_STRING}|{_STRING}"
    r"|(?P<fence>(?m:^[ \t]*+```\w*+[ \t]*+$))|(?P<odd>[^\t\n -~]++)"
)
_STATEMENT: Final = re.compile(rf"(?:{_COMMENT_OR_LONG_STRING}|{_STRING}|.)*+\n?")
_LINE: Final = re.compile(r".*\n|.+")


class Decoded(NamedTuple):
    text: str
    is_windows_1252: bool


class Statement(NamedTuple):
    """A line with its end, or the several lines of one string."""

    text: str  # as it was typed
    table: dict[str, Any]
    problem: str


def decode(contents: bytes) -> Decoded:
    """Read UTF-8, UTF-16 or Windows-1252, with any line ends. Raises `ValueError` if it is none."""
    import charset_normalizer  # slow to import, and the home screen may have no file to read

    # The library's statistics misjudge short files. Sampling one character leaves them no say, so
    # it takes the Unicode encoding whenever the whole file is valid in it.
    encodings = [json.detect_encoding(contents).removesuffix("-sig"), "cp1252"]
    match = charset_normalizer.from_bytes(
        contents,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=encodings,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise ValueError("its encoding is not known: save it as UTF-8")
    text = unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", str(match)))
    return Decoded(text, match.encoding == "cp1252")


def tidy(text: str) -> str:
    """Clear away what pasting leaves outside strings and comments. Each line keeps its number."""

    def tidied(piece: re.Match[str]) -> str:
        return "" if piece["fence"] else _plain_spaces(piece[0]) if piece["odd"] else piece[0]

    return _PASTED.sub(tidied, text)


def _plain_spaces(text: str) -> str:
    """With an ordinary space for each odd one, and without the characters that have no width."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(" " if c.isspace() else c for c in text if unicodedata.category(c) != "Cf")


def parse(text: str, first_line: int = 1) -> dict[str, Any]:
    """Parse TOML. A syntax error raises a `ValueError` with the line and the cause."""
    text = tidy(text)
    _check_keys(text, first_line)
    try:
        return tomli.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"), first_line)) from None


def statements(text: str) -> Iterator[Statement]:
    """Parse a file of plain keys line by line, so that a mistake costs only its own line."""
    number = 1
    for piece in filter(None, _STATEMENT.findall(text)):
        found = [_statement(piece, number)]
        if found[0].problem:  # a string that is left open has swallowed the lines below it
            found = [_statement(line, n) for n, line in enumerate(_LINE.findall(piece), number)]
        yield from found
        number += piece.count("\n")


def _statement(text: str, first_line: int) -> Statement:
    try:
        return Statement(text, parse(text, first_line), "")
    except ValueError as error:
        return Statement(text, {}, str(error))


def _check_keys(text: str, first_line: int) -> None:
    total = 0
    for token in _TOKEN.finditer(text):
        if token["dotted"]:
            dots = len(_KEY_PART.findall(token["dotted"]))
            if dots >= MAX_KEY_PARTS:
                line = text.count("\n", 0, token.start()) + first_line
                raise ValueError(f"line {line}: a key has at most {MAX_KEY_PARTS} dotted parts")
            if (total := total + dots) > MAX_DOTS:
                raise ValueError(f"its keys have more than {MAX_DOTS:,} dots in all")


def _explain(message: str, lines: list[str], first_line: int) -> str:
    place = _PLACE.fullmatch(message)
    if place is None:
        return message[:80]
    number = min(int(place[2] or len(lines)), len(lines))
    line, cause = lines[number - 1], place[1][:1].lower() + place[1][1:]
    if re.search("overwrite|twice|uplicate|redefine", cause):
        heading = line.lstrip().startswith("[")
        advice = "write each in [[ ]]" if heading else "is a [[heading]] missing above it?"
        cause = f"this is given twice: {advice}"
    elif cause in (r"illegal character '\n'", "unterminated string"):
        cause = "a quotation mark is missing"
    else:
        if cause == "unclosed inline table":
            cause = "a comma or a } is missing, here or on the line above"
        cause = next(
            (advice for pattern, advice in _COMMON_MISTAKES if re.search(pattern, line[:300])),
            cause,
        )
    return f"line {first_line + number - 1}: {cause[:100]}: {line.strip()!r:.70}"


def bare(text: str) -> str:
    """A word or a number that was typed in quotation marks, without its oddities of spacing."""
    return _plain_spaces(unicodedata.normalize("NFKC", text)).strip()


def unquoted(value: Any) -> Any:
    """A whole number that was typed in quotation marks, as a number. Anything else as it is."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,30}", bare(value)):
        return int(bare(value))
    return value


def keyword(text: str) -> str:
    """A key or a fixed word in its one spelling: `" Hand Limit"` is `hand_limit`."""
    return re.sub(r"[\s_-]+", "_", bare(text).casefold()).replace("color", "colour")


def nearest(word: str, known: Iterable[str]) -> str:
    """Advice on a word that is not known: the closest one, or else some to choose from."""
    words = list(known)
    alike = {keyword(each): each for each in words}
    within = [part for part in keyword(word[:60]).split("_") if part in alike]
    if close := difflib.get_close_matches(keyword(word[:60]), alike, 1, 0.5) or within:
        return f"did you mean {alike[close[0]]!r}?"
    shown = words if len(words) <= 16 else [*words[:16], "…"]
    return f"try {', '.join(shown)}"
