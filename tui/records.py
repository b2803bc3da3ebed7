"""The best solo scores, kept in `scores.json` in the data folder."""

import datetime
import os
from pathlib import Path
from typing import Final

from pydantic import BaseModel, ValidationError

from core.problems import explain
from net.folders import data_dir

FORMAT: Final = 1


class Record(BaseModel):
    table: str  # so that a game is counted once, however often its end is seen
    game: str
    score: int
    won: bool
    date: datetime.date


class _Versioned(BaseModel):
    format: int


class _Scores(_Versioned):
    solo: list[Record]


class RecordsError(Exception):
    """The file can't be read or written. It is left as it was."""


def _path() -> Path:
    return data_dir() / "scores.json"


def _read() -> list[Record]:
    try:
        text = _path().read_bytes()
        if _Versioned.model_validate_json(text).format > FORMAT:
            raise RecordsError(f"{_path()} was written by a newer version of Undercities")
        return _Scores.model_validate_json(text).solo
    except FileNotFoundError:
        return []
    except OSError as error:
        raise RecordsError(f"{_path()} can't be read: {error.strerror}") from None
    except ValidationError as error:
        raise RecordsError(f"{_path()} is damaged: {explain(error, most=1)}") from None


def best(game: str, most: int = 5) -> list[Record]:
    records = [record for record in _read() if record.game == game]
    return sorted(records, key=lambda record: -record.score)[:most]


def add(record: Record) -> None:
    records = _read()
    if any(old.table == record.table for old in records):
        return
    draft = _path().with_suffix(f".{os.getpid()}.tmp")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w", encoding="utf-8") as file:
            file.write(_Scores(format=FORMAT, solo=[*records, record]).model_dump_json(indent=1))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(_path())
    except OSError as error:
        raise RecordsError(f"{_path()} can't be written: {error.strerror}") from None
