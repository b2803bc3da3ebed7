"""Spells a deal's number as a code that people type, and reads it back. No slip goes unnoticed.

The symbols are the digits of a multiple of `_PRIME`, the lowest first.

- One wrong symbol, or two neighbours swapped, changes that by less than `_PRIME` times a place's
  value, so it is a multiple no longer.
- A code has an even number of symbols, so one that is dropped or added shows.
- Earlier releases checked a code by a CRC, and those codes still open. In them, the third symbol
  is 1 or H, and the fourth is an even digit. Today's second to fourth are `_MARKS`, which are none
  of these, so no one slip turns either kind into the other.
"""

import zlib
from typing import Final

_SYMBOLS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES: Final = str.maketrans("OIL", "011")
_LONGEST: Final = 60  # characters, as typed
_GROUP: Final = 4
_PRIME: Final = 1031  # more than the values that two symbols can have
_OLD_THIRD, _OLD_FOURTH, _OLD_CHECKS = "1H", _SYMBOLS[::2], 1024
_MARKS: Final = "".join(s for s in _SYMBOLS if s not in _OLD_THIRD + _OLD_FOURTH)


class NotACodeError(ValueError):
    def __init__(self, typed: str) -> None:
        super().__init__(f"{typed.strip()!r:.50} is not the code of a deal: check it for a slip")


def spell(number: int) -> str:
    text, rest = "", number * _PRIME
    while rest or len(text) < _GROUP or len(text) % 2:
        digits = _digits_at(len(text))
        rest, digit = divmod(rest, len(digits))
        text += digits[digit]
    return "-".join(text[start : start + _GROUP] for start in range(0, len(text), _GROUP))


def read(typed: str) -> int:
    """The number of a code, whatever its case and punctuation. Raises `NotACodeError`."""
    text = "".join(filter(str.isalnum, typed[:_LONGEST]))
    if len(typed) > _LONGEST or len(text) < _GROUP or not text.isascii():
        raise NotACodeError(typed)
    text = text.upper().translate(_LOOKALIKES)
    number = _read_old(text) if text[2] in _OLD_THIRD and text[3] in _OLD_FOURTH else _read(text)
    if number is None:
        raise NotACodeError(typed)
    return number


def _digits_at(place: int) -> str:
    return _MARKS if 0 < place < _GROUP else _SYMBOLS


def _read(text: str) -> int | None:
    multiple = 0
    for place, symbol in reversed([*enumerate(text)]):
        if symbol not in (digits := _digits_at(place)):
            return None
        multiple = multiple * len(digits) + digits.index(symbol)
    return None if multiple % _PRIME or len(text) % 2 else multiple // _PRIME


def _read_old(text: str) -> int | None:
    if not set(text) <= set(_SYMBOLS):
        return None
    whole = sum(_SYMBOLS.index(symbol) << 5 * place for place, symbol in enumerate(text))
    number, check = divmod(whole, _OLD_CHECKS)
    return number if check == zlib.crc32(f"deal {number}".encode()) % _OLD_CHECKS else None
