"""Which day's deal is the deal of the day. The home screen asks, so this imports little."""

import datetime


def today() -> datetime.date:
    """The date in UTC, so that everyone has the same deal at the same moment."""
    return datetime.datetime.now(datetime.UTC).date()
