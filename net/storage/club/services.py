"""The services for notices, which only whoever runs the club can name: `services.toml`."""

import re
from pathlib import Path
from typing import Final, NamedTuple
from urllib.parse import quote

from core.text import lenient_toml
from core.text.english import printable

FILE: Final = "services.toml"
_LARGEST_FILE: Final = 64 * 1024
_LONGEST_NAME: Final = 40
_HANDLE: Final = "{handle}"
# Before the first slash or question mark, a handle could name a machine.
_URL: Final = re.compile(r"[a-zA-Z0-9]+://[^/?{}\s]+([/?]\S*)?")


class Service(NamedTuple):
    name: str
    url: str  # as Apprise reads it, with `{handle}` where a member's goes

    def url_for(self, handle: str) -> str:
        return self.url.replace(_HANDLE, quote(handle, safe=""))

    def text_for(self, handle: str, body: str) -> str:
        """Where all notices go to one place, such as a Discord channel, they mention the member."""
        return body if _HANDLE in self.url else f"<@{handle}> {body}"


def read(folder: Path) -> dict[str, Service]:
    """By name. A `ValueError` says what is wrong."""
    path = folder / FILE
    try:
        with path.open("rb") as file:
            contents = file.read(_LARGEST_FILE + 1)
        if len(contents) > _LARGEST_FILE:
            raise ValueError("it is larger than 64 KiB")
        entries = lenient_toml.parse(lenient_toml.decode(contents).text)
        return {name.strip(): _service(name.strip(), url) for name, url in entries.items()}
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ValueError(f"{path} can't be read: {error.strerror}") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _service(name: str, url: object) -> Service:
    if not 0 < len(name) <= _LONGEST_NAME or printable(name) != name:
        raise ValueError(f"a service's name has 1 to {_LONGEST_NAME} plain characters")
    if not isinstance(url, str):
        raise ValueError(f'{name} needs an address, as in {name} = "ntfys://ntfy.sh/{_HANDLE}"')
    url = re.sub(r"\{\s*handle\s*\}", _HANDLE, lenient_toml.bare(url), flags=re.IGNORECASE)
    if re.search("[{}]", url.replace(_HANDLE, "")):
        raise ValueError(f"the address of {name} may have only {_HANDLE} in braces")
    if not _URL.fullmatch(url):
        raise ValueError(
            f"the address of {name} must be like scheme://server/path, without spaces, "
            f"and {_HANDLE} must come after the server"
        )
    return Service(name, url)
