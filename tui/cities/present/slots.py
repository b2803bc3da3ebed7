"""Describes the action slots, and in a solo game those that will be blocked next."""

from core.cities.view.schema import CitiesView
from tui.cities.present.cards import tint_of
from tui.cities.present.keys import slot_tag
from tui.cities.present.picker import Picker
from tui.cities.present.table import Slot
from tui.parts.text import Paragraph, paragraph, text_of
from tui.parts.things import Spot


def slots(picker: Picker) -> tuple[Slot, ...]:
    view, found = picker.view, []
    offered = {target for target in picker.targets() if target.kind == "slot"}
    for slot in view.slots:
        spot, free = Spot("slot", slot.name), slot.holder is None and not slot.blocked
        leading = picker.leading_from(spot)
        found.append(
            Slot(
                spot,
                text_of(slot_tag(slot)),
                text_of(slot.marked("text")),
                short=text_of(slot.marked("short")),
                tint=tint_of(slot.colour),
                dim=spot not in offered if offered else not free,
                held=spot == picker.held,
                motifs=tuple(slot.motifs),
                blocked=slot.blocked,
                holder=slot.holder,
                in_use=slot.name == view.played_slot,
                unusable=free and picker.topic == "play" and not leading,
                in_part=bool(leading) and all(choice.lacking for choice in leading),
                matches=picker.matching(spot),
            )
        )
    return tuple(found)


def next_blocks(view: CitiesView) -> tuple[Paragraph, ...]:
    tags = " ".join(slot_tag(slot) for slot in view.slots if slot.blocked_next)
    if not tags or view.over:
        return ()
    warning = paragraph("and 1 more, unless you advance", "warning", strong=True)
    return paragraph(f"Next round blocks {tags}", "muted"), *([warning] if view.extra_block else [])
