"""A club's backup: a ZIP file with its database, its services, and the host's and browsers' keys.

Failures raise `ValueError` or `SaveError`, and leave everything as it was.
"""

import os
import shutil
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

from net.storage.club import database, services
from net.storage.club.database import Database
from net.storage.paths import data_dir, private_dir

# Inside the data folder, and inside a backup.
_DATABASE: Final = "club/club.db"
_HOST_KEY: Final = "keys/host.json"
_OTHER_FILES: Final = (
    _HOST_KEY,
    f"club/{services.FILE}",
    "browsers/*/*.*",
    "browsers/*/keys/*.json",
)


def write(file: Path) -> None:
    """It takes no lock, so games go on meanwhile. It replaces no file but an earlier backup."""
    try:
        if file.exists() and not _is_backup(file):
            raise ValueError(f"{file} is there already, and is no backup of a club")
        with (
            closing(Database(database.path())) as db,
            tempfile.TemporaryDirectory(".tmp", ".backup-", file.parent) as folder,
        ):
            copy, draft = Path(folder, "club.db"), Path(folder, "backup")
            db.copy_to(copy)
            draft.touch(0o600)
            with draft.open("wb") as output:
                _pack(copy, zipfile.ZipFile(output, "w", strict_timestamps=False))
                output.flush()
                os.fsync(output.fileno())
            draft.replace(file)
    except OSError as error:
        raise ValueError(f"{file} can't be written: {error.strerror}") from None


def _pack(copy: Path, archive: zipfile.ZipFile) -> None:
    with archive:
        archive.write(copy, _DATABASE, zipfile.ZIP_DEFLATED, compresslevel=1)
        for path in (path for pattern in _OTHER_FILES for path in data_dir().glob(pattern)):
            with suppress(FileNotFoundError):  # it was a draft
                archive.write(path, path.relative_to(data_dir()).as_posix())


def _is_backup(file: Path) -> bool:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return _DATABASE in archive.namelist()
    return False


def restore(file: Path) -> Path | None:
    """Returns the folder to which it has moved whatever was in the way, if anything was."""
    try:
        if not _is_backup(file):
            raise ValueError(f"{file} is no backup of a club")
        with (
            database.lock(),
            tempfile.TemporaryDirectory(".tmp", ".restore-", private_dir()) as new,
        ):
            with zipfile.ZipFile(file) as archive:
                archive.extractall(new)
            with closing(Database(Path(new, _DATABASE))) as db:
                if db.value("PRAGMA quick_check") != "ok":
                    raise ValueError(f"{file} is damaged")
            return _put_in_place(Path(new))
    except (zipfile.BadZipFile, zlib.error, EOFError):
        raise ValueError(f"{file} is damaged") from None
    except OSError as error:
        raise ValueError(f"{file} can't be restored: {error.strerror}") from None


def _put_in_place(new: Path) -> Path | None:
    aside = private_dir() / f"before-restoring-{database.utc_now():%Y-%m-%d-%H%M%S-%f}"
    browsers = [path.relative_to(new) for path in new.glob("browsers/*")]
    for name in (*browsers, Path(_HOST_KEY), Path("club")):
        if not (new / name).exists():
            continue
        (new / name).chmod(0o700 if (new / name).is_dir() else 0o600)
        if (old := private_dir(*name.parts[:-1]) / name.name).exists():
            aside.mkdir(0o700, exist_ok=True)
            (aside / name.parent).mkdir(exist_ok=True)
            shutil.move(old, aside / name)
        shutil.move(new / name, old)
    return aside if aside.exists() else None
