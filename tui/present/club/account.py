"""The pages of a member's name, devices, notices and holiday."""

from collections.abc import Iterator
from typing import Final

from core.text.english import capital
from net.protocol.club import ClubHall, DeviceCode
from net.protocol.club_pages import Account, Device
from tui.parts.acts import Act
from tui.parts.club import Block, Offer
from tui.parts.things import Spot
from tui.parts.times import long_date
from tui.present.club import wording
from tui.present.club.places import Place

_HOLIDAYS: Final = (3, 7, 14, 21)  # days
_ABOUT_HOLIDAYS: Final = "Your deadlines stand still, and your notices wait. You can still play."


def _device(device: Device) -> str:
    return f"{device.kind}, added {long_date(device.added)}"


def account(hall: ClubHall, contents: Account) -> Iterator[Block]:
    handles = tuple(
        Offer(
            Act("handle", Spot("service", service), f"{service}: {handle or 'off'}"),
            "The last notice wasn't taken, and is tried again."
            if service in contents.failing
            else "",
        )
        for service, handle in contents.handles.items()
    )
    about = "Give your handle at a service, to be told of turns, invitations and results."
    none = "Whoever runs the club has named no service for them."
    yield Block("Notices", (about if handles else none,), offers=handles)
    this = [f"This is a {_device(device)}." for device in contents.devices if device.is_this]
    others = (
        Offer(
            Act("drop", Spot("device", device.number), f"Drop the {_device(device)}"),
            f"It was last here on {long_date(device.seen)}.",
        )
        for device in contents.devices
        if not device.is_this
    )
    yield Block("Devices", tuple(this), offers=(Offer(Act("add", label="Add a device")), *others))
    holiday = "Take a holiday" if hall.holiday_hours is None else "End your holiday"
    rename = Act("name", label="Change your name")
    yield Block("You", offers=(Offer(Place("holiday").act(holiday)), Offer(rename)))


def holiday(hall: ClubHall) -> Iterator[Block]:
    if hall.holiday_hours is None:
        acts = [Act("holiday", Spot("days", n), f"For {wording.days(n)}") for n in _HOLIDAYS]
        yield Block(lines=(_ABOUT_HOLIDAYS,), offers=tuple(map(Offer, acts)))
    else:
        left = capital(f"it has {wording.time_left(hall.holiday_hours)} left.")
        end = Act("holiday", Spot("days", 0), "End it now")
        yield Block(lines=(left, _ABOUT_HOLIDAYS), offers=(Offer(end),))


def device(code: DeviceCode | None) -> Iterator[Block]:
    if code is None:
        yield Block(offers=(Offer(Act("add", label="Get a code")),))
        return
    how = "On the other device, join this club as usual, and give this in place of the club's code:"
    yield Block(lines=(how,), large=code.code)
    yield Block(lines=(f"It works once, for {code.minutes} minutes. Whoever has it becomes you.",))
