"""The built-in entries that a pack of format 1 may know nothing of. See `PackSpec.LATER_NAMES`.

They have no card numbers of their own, since such a pack may have used any free one.
"""

from typing import Final

LATER_NAMES: Final = frozenset({
    "Harbour Pilot", "Double Track", "Companion Planting", "Stevedores", "Recycling Depot",
    "Back Room",
    "Sister Republic", "Perfect Works", "Speaker's Chair", "Cabinet of Talents", "Great Awakening",
    "Banquet Halls",
    "Verdigris", "Highwater", "Guildhall Deep", "Two Currents", "Sanctum",
    "Stores Clerk", "Lab Technician", "Gardener", "Pipe Layer", "Press Officer", "Go-between",
    "Runner", "Bookkeeper",
})  # fmt: skip
