"""A versioned JSON file in the data folder, which several copies of the app may change at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, Final, Self

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from core.text.validation_errors import explain
from net.storage.paths import data_dir, replace_file

LOCK_WAIT: Final = 2.0  # seconds


class JsonFileError(Exception):
    """The file can't be read or written. It is left as it was."""


class DamagedFile(JsonFileError):
    """It is not what any version has written."""


class _Versioned(BaseModel):
    format: int


class JsonFile(BaseModel):
    FILE: ClassVar[str]

    format: int = 1

    @classmethod
    def path(cls, folder: Path | None = None) -> Path:
        """Here and below, `folder` is a data folder other than the user's."""
        return (folder or data_dir()) / cls.FILE

    @classmethod
    def read(cls, folder: Path | None = None) -> Self:
        try:
            text = cls.path(folder).read_bytes()
            if _Versioned.model_validate_json(text).format > cls().format:
                raise JsonFileError(
                    f"{cls.path(folder)} was written by a newer version of Undercities"
                )
            return cls.model_validate_json(text)
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise JsonFileError(f"{cls.path(folder)} can't be read: {error.strerror}") from None
        except ValidationError as error:
            raise DamagedFile(f"{cls.path(folder)} is damaged: {explain(error, most=1)}") from None

    @classmethod
    @contextmanager
    def locked(cls, folder: Path | None = None) -> Iterator[None]:
        """Keep other copies of the app from changing it during the block."""
        try:
            with FileLock(cls.path(folder).with_suffix(".lock"), timeout=LOCK_WAIT):
                yield
        except OSError as error:
            cause = error.strerror or "it is in use"
            raise JsonFileError(f"{cls.path(folder)} can't be written: {cause}") from None

    def write(self, folder: Path | None = None) -> None:
        """Call this only while it is `locked`."""
        replace_file(self.path(folder), self.model_dump_json(indent=1).encode())

    @classmethod
    @contextmanager
    def changing(cls, folder: Path | None = None) -> Iterator[Self]:
        with cls.locked(folder):
            contents = cls.read(folder)
            yield contents
            contents.write(folder)
