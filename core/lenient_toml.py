"""Reads the TOML files that people type, as their editors save them."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from typing import Any, Final

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # it begins like UTF-16's
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Signs that a file which is not UTF-8 is not Windows-1252 either: some UTF-8, or another alphabet.
_NOT_WESTERN: Final = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\x80-\xff]{4}")
_PLACE: Final = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
# What a line that TOML refuses may hold, and what to say of it.
_COMMON_MISTAKES: Final = (
    (r"""^[^"']*[“”„‘’]|[“”‘’]\s*$""", "use straight quotation marks"),
    (
        r"^[^\"']*[\u00a0\u200b\u3000\ufeff]",
        "it holds an invisible character: type its spaces again",
    ),
    (r"^\{\\rtf", "this is rich text: save it as plain text"),
    (r"^\s*\[+\w+ +\w+\]", "a heading has no spaces"),
    (r"[{,]\s*(#.*)?$", "what is in { } must stay on one line"),
    (r"\w/\w+\s*=", "put a key with a / in quotation marks"),
    (r"[=\[,]\s*0\d", "write a number without zeros in front"),
    (r"=\s*(True|False|TRUE|FALSE|(?i:yes|no))\s*([,}#]|$)", "write true or false, in lower case"),
    (r"=\s*\d+,\d+\s*(#|$)", "write a decimal with a point"),
    (r"=\s*(?!true\b|false\b)[^\W\d]", "put text in quotation marks"),
    (r"(^|[{,])\s*\w+\s*:", "write = after a key"),
    (r"^\s*\w+ +\w+\s*=", "write _ for a space in a key"),
    (r"\\", "write a backslash twice"),
)


def decode(contents: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ends. Anything else raises `ValueError`."""
    encoding = next((name for mark, name in _MARKS if contents.startswith(mark)), None)
    if encoding is None and 0 in contents[:2]:
        encoding = "utf-16-le" if contents[0] else "utf-16-be"
    try:
        try:
            text = contents.decode(encoding or "utf-8")
        except UnicodeDecodeError:
            if encoding or _NOT_WESTERN.search(contents):
                raise
            text = contents.decode("cp1252")
    except UnicodeDecodeError as error:
        line = contents.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line}: its encoding is not known: save it as UTF-8") from None
    return unicodedata.normalize("NFC", re.sub(r"\r+\n|\r", "\n", text))


def parse(text: str) -> dict[str, Any]:
    """What TOML forbids raises a `ValueError` with the line and the cause."""
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"))) from None


def _explain(message: str, lines: list[str]) -> str:
    place = _PLACE.fullmatch(message)
    if place is None:
        return message[:80]
    number = min(int(place[2] or len(lines)), len(lines))
    line, cause = lines[number - 1], place[1][:1].lower() + place[1][1:]
    if re.search("overwrite|twice|uplicate|redefine", cause):
        heading = line.lstrip().startswith("[")
        advice = "write each in [[ ]]" if heading else "is a [[heading]] missing above it?"
        cause = f"this is given twice: {advice}"
    elif cause == r"illegal character '\n'":
        cause = "a quotation mark is missing"
    else:
        cause = next(
            (advice for pattern, advice in _COMMON_MISTAKES if re.search(pattern, line[:300])),
            cause,
        )
    return f"line {number}: {cause[:100]}: {line.strip()!r:.70}"


def keyword(text: str) -> str:
    """A key or a fixed word in its one spelling: `" Hand Limit"` is `hand_limit`."""
    plain = unicodedata.normalize("NFKC", text).strip().casefold()
    return re.sub(r"[\s_-]+", "_", plain).replace("color", "colour")


def nearest(word: str, known: Iterable[str]) -> str:
    """Advice on a word that is not known: the closest one, or else some to choose from."""
    words = list(known)
    alike = {keyword(each): each for each in words}
    within = [part for part in keyword(word[:60]).split("_") if part in alike]
    if close := difflib.get_close_matches(keyword(word[:60]), alike, 1, 0.5) or within:
        return f"did you mean {alike[close[0]]!r}?"
    shown = words if len(words) <= 16 else [*words[:16], "…"]
    return f"try {', '.join(shown)}"
