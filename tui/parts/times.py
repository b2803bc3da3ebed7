"""Dates and durations, in words."""

import datetime


def short_date(day: datetime.date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: datetime.date) -> str:
    return f"{short_date(day)} {day.year}"


def duration(seconds: int) -> str:
    """As `minutes:seconds`."""
    return f"{seconds // 60}:{seconds % 60:02}"
