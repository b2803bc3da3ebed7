"""The process that delivers one notice through Apprise. Only this imports it.

It marks the notice as sent itself, so that a host which is killed meanwhile doesn't repeat it.
"""

import json
import os
import sys
import threading
from contextlib import closing
from typing import Final

import apprise

from net.storage.club import database, notices
from net.storage.club.services import Service

GIVE_UP_AFTER: Final = 45.0  # seconds
# Between them, they pass for a topic, a chat's number and an e-mail address.
_SAMPLE_HANDLES: Final = ("123456789", "ada@example.org")


def _is_usable(url: str) -> bool:
    return any(apprise.Apprise().add(Service("", url).url_for(each)) for each in _SAMPLE_HANDLES)


def _deliver(number: int, url: str, title: str, body: str) -> bool:
    sender = apprise.Apprise(asset=apprise.AppriseAsset(app_id="Undercities"))
    if not (sender.add(url) and sender.notify(body, title, body_format=apprise.NotifyFormat.TEXT)):
        return False
    with closing(database.Database(database.path())) as db:
        notices.mark_sent(db, number)
    return True


if __name__ == "__main__":
    watchdog = threading.Timer(GIVE_UP_AFTER, os._exit, [1])
    watchdog.daemon = True
    watchdog.start()
    given = json.load(sys.stdin.buffer)
    if "--check" in sys.argv:
        print(json.dumps([name for name, url in given.items() if not _is_usable(url)]))
    else:
        sys.exit(not _deliver(*given))
