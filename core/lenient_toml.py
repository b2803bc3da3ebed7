"""Reads the TOML files that people type, as their editors save them."""

import difflib
import json
import math
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

_PLACE: Final = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
# Patterns of common mistakes in a line that TOML refuses, each with its advice.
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

# The parser's memory grows with the square of a key's parts, and by a table for each part.
MAX_KEY_PARTS: Final = 32
MAX_DOTS: Final = 50_000  # in all the keys of a file
_KEY_PART: Final = re.compile(r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""")
# Comments and strings of several lines are matched too, so that their dots are passed over.
_TOKEN: Final = re.compile(
    r"#.*"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    rf"|(?:{_KEY_PART.pattern})(?P<dotted>(?:[ \t]*+\.[ \t]*+(?:{_KEY_PART.pattern}))*+)"
)


class Decoded(NamedTuple):
    text: str
    is_windows_1252: bool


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


def parse(text: str) -> dict[str, Any]:
    """Parse TOML. A syntax error raises a `ValueError` with the line and the cause."""
    _check_keys(text)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except ValueError as error:
        raise ValueError(_explain(str(error), text.rstrip().split("\n"))) from None


def _check_keys(text: str) -> None:
    total = 0
    for token in _TOKEN.finditer(text):
        if token["dotted"]:
            dots = len(_KEY_PART.findall(token["dotted"]))
            if dots >= MAX_KEY_PARTS:
                line = text.count("\n", 0, token.start()) + 1
                raise ValueError(f"line {line}: a key has at most {MAX_KEY_PARTS} dotted parts")
            if (total := total + dots) > MAX_DOTS:
                raise ValueError(f"its keys have more than {MAX_DOTS:,} dots in all")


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
