"""The date of a deal, in words."""

import datetime


def short_date(day: datetime.date) -> str:
    return f"{day.day} {day:%b}"


def long_date(day: datetime.date) -> str:
    return f"{short_date(day)} {day.year}"
