"""Says what a thing is, what choosing it does, or why it can't be chosen."""

from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

from core.cities.model.terms import Kind
from core.cities.view.schema import Choice, CityView, Preview, Route, SiteView
from core.text import marks
from core.text.english import capital, number
from tui.cities.present import sites
from tui.cities.present.boards import metropolis_tint, previewed
from tui.cities.present.cards import annexed_kind, tint_of
from tui.cities.present.situation import Situation
from tui.cities.present.stock import amount
from tui.cities.present.table import CitiesDetail
from tui.parts.table import Subject
from tui.parts.text import Paragraph, paragraph, text_of
from tui.parts.things import Spot

_KINDS: Final = {
    Kind.INSTANT: "It happens once, when played on a slot of its colour.",
    Kind.PERMANENT: "Played on a slot of its colour, it lasts for the rest of the game.",
    Kind.ACTION: "Claim it, then use it once an era where a slot says so.",
    Kind.PRODUCTION: "Played on a slot of its colour, it pays in every production.",
    Kind.SCORING: "Played on a slot of its colour, it scores at the end of the game.",
}
_CLAIMED: Final = {
    Kind.INSTANT: "It has happened.",
    Kind.PERMANENT: "It lasts for the rest of the game.",
    Kind.ACTION: "It can be used once an era.",
    Kind.PRODUCTION: "It pays in every production.",
    Kind.SCORING: "It scores at the end of the game.",
}
_OPENING: Final = (
    "Each turn, play a card on an action slot and do what the slot says. If their colours match, "
    "you get the card too."
)
# The part of the rules that covers a kind of spot, or else a decision.
HEADINGS: Final = {
    "card": "Kinds of card",
    "contract": "Options",
    "slot": "Slots and cards",
    "site": "Building",
    "metropolis": "Being connected",
    "discard": "Your turn",
    "order": "Your turn",
    "do": "Your turn",
    "buy": "Specials",
    "dig": "Specials",
    "draft": "Options",
    "annexed": "Being connected",
    "replace": "Kinds of card",
    "pay": "Building",
    "biodome": "Options",
    "convert": "Final scoring",
}

Paragraphs = Iterator[Paragraph]


class Pointing(NamedTuple):
    situation: Situation
    refused: bool  # the player has just tried to choose the thing
    brief: bool


def detail(pointing: Pointing, spot: Spot | None, advised: Choice | None) -> CitiesDetail:
    situation = pointing.situation
    paragraphs = list(_TOPICS[spot.kind](pointing, spot)) if spot else []
    if situation.view.phase == "setup":
        paragraphs.append(_aside(_OPENING))
    preview = advised.preview if advised else _preview(situation, spot)
    route = _route(situation, spot)
    return CitiesDetail(
        paragraphs=tuple(paragraphs),
        flavour=_flavour(situation, spot) if spot else "",
        caption=text_of("discard this?" if situation.picker.topic == "discard" else ""),
        preview=previewed(preview) if preview else None,
        route=tuple(route.tunnels) if route else (),
    )


def subject(pointing: Pointing, spot: Spot | None) -> Subject:
    view, topic = pointing.situation.view, pointing.situation.picker.topic
    about = [paragraph(view.decision.marked("prompt"), "cursor", True)] if view.decision else []
    about += _TOPICS[spot.kind](pointing, spot) if spot else ()
    heading = HEADINGS.get(spot.kind if spot else "") or HEADINGS.get(topic or "")
    if topic == "convert" and view.phase == "turns":
        heading = "Production"
    return Subject(tuple(about), heading or "The game in a minute")


def _aside(text: str) -> Paragraph:
    return Paragraph(text_of(text), "accent", minor=True)


def _preview(situation: Situation, spot: Spot | None) -> Preview | None:
    """With no card picked, a slot's is for the slot alone."""
    if spot is None or not situation.own_board_shown:
        return None
    choices = situation.picker.leading_from(spot)
    if spot.kind == "slot" and len(choices) > 1:
        choices = [choice for choice in choices if not choice.match][:1]
    return choices[0].preview if len(choices) == 1 else None


def _route(situation: Situation, spot: Spot | None) -> Route | None:
    if spot is None or spot.kind not in ("site", "metropolis") or not situation.own_board_shown:
        return None
    return situation.view.routes.get(str(spot.name))


def _route_text(situation: Situation, spot: Spot) -> str:
    if (route := _route(situation, spot)) is None:
        return ""
    return f"• Route: {number(len(route.tunnels), ('tunnel', 'tunnels'))}, {route.marked('cost')}"


def _flavour(situation: Situation, spot: Spot) -> str:
    flavours: dict[str, dict[Any, str]] = {
        "card": {number: card.flavour for number, card in situation.picker.cards.items()},
        "metropolis": {tile.place: tile.flavour for tile in situation.player.metropolises},
        "annexed": {tile.name: tile.flavour for tile in situation.player.annexed},
        "contract": {contract.name: contract.flavour for contract in situation.view.contracts},
    }
    return flavours.get(spot.kind, {}).get(spot.name, "")


def _closed(situation: Situation, field: str, spot: Spot) -> str:
    """The decision's reason for the spot, in one of its dictionaries of reasons."""
    decision = situation.view.decision
    if decision is None or spot.name not in getattr(decision, field):
        return ""
    return decision.marked(field, spot.name)


def _refusal(pointing: Pointing, spot: Spot, reason: str) -> Paragraphs:
    situation, decision = pointing.situation, pointing.situation.view.decision
    if situation.picker.leading_from(spot) and (situation.own_board_shown or spot.kind != "site"):
        return
    if pointing.refused and not reason:
        elsewhere = spot.kind in ("site", "metropolis") and not situation.own_board_shown
        reason = decision.closed_else if decision else "it is not your turn"
        reason = "it is not yours" if elsewhere else reason
    if reason:
        yield paragraph(f"Not now: {reason}.", "error", strong=pointing.refused)


def _card(pointing: Pointing, spot: Spot) -> Paragraphs:
    situation = pointing.situation
    picker, held = situation.picker, situation.picker.held
    if (card := picker.cards.get(int(spot.name))) is None:
        return
    reason = _closed(situation, "closed_cards", spot) if situation.own_board_shown else ""
    if held and held.kind == "slot" and card in situation.view.hand:
        reason = f"this card doesn't make {held.name} usable"
    yield from _refusal(pointing, spot, reason)
    choices = [] if picker.from_hand else picker.leading_from(spot)
    title = choices[0].marked("title") if len(choices) == 1 else card.name
    yield paragraph(f"{title}: {card.marked('text')}.", tint_of(card.colour), strong=True)
    in_play = any(card in player.cards for player in situation.view.players)
    if card.cost and not in_play:
        yield paragraph(f"A Special: playing it costs {amount(card.cost, 'credits')}.")
    yield paragraph((_CLAIMED if in_play else _KINDS)[card.kind], "muted")


def _annexed(pointing: Pointing, spot: Spot) -> Paragraphs:
    for tile in pointing.situation.player.annexed:
        if tile.name == spot.name:
            yield from _refusal(pointing, spot, "")
            yield paragraph(f"{tile.name}: {tile.marked('text')}", tint_of(None), strong=True)
            yield paragraph(_CLAIMED[annexed_kind(tile)], "muted")


def _slot(pointing: Pointing, spot: Spot) -> Paragraphs:
    situation, picker = pointing.situation, pointing.situation.picker
    slot = next(slot for slot in situation.view.slots if slot.name == spot.name)
    yield from _refusal(pointing, spot, _closed(situation, "closed_slots", spot))
    choices, held = picker.leading_from(spot), picker.held
    fate = choices[0] if choices and held and held.kind == "card" else None
    if not (pointing.brief and fate and slot.note):  # the list of slots has it in short
        text = f"{capital(slot.name)}: {slot.marked('text')}."
        yield paragraph(text, tint_of(slot.colour), strong=True)
    if choices and all(choice.lacking for choice in choices):
        yield paragraph(f"Only in part: {choices[0].marked('lacking')}.", "warning", strong=True)
    if len(choices) == 1 and picker.topic == "do":
        yield paragraph(f"{choices[0].marked('title')}.", "target", strong=True)
    if slot.holder is not None and not choices:
        yield situation.people.paragraph(f"Taken by {marks.seat(slot.holder)}.", "muted")
    if choices and slot.holder is not None and picker.topic == "play":
        taken = (
            f"Taken by {marks.seat(slot.holder)}, but you can clone it for {amount(1, 'credits')}."
        )
        yield situation.people.paragraph(taken, "warning")
    if fate:
        yield paragraph(f"{fate.marked('detail')}.", "success" if fate.match else "muted")
    yield paragraph(slot.marked("note"), "muted")
    if slot.blocked_next:
        yield paragraph("It will be blocked next round.", "muted")


def _site(pointing: Pointing, spot: Spot) -> Paragraphs:
    situation, own = pointing.situation, pointing.situation.own_board_shown
    places = [*situation.player.cities, *situation.player.tunnels]
    site = next((site for site in places if site.name == spot.name), None)
    yield from _refusal(pointing, spot, _closed(situation, "closed_sites", spot) if own else "")
    choices = situation.picker.leading_from(spot) if own else []
    if len(choices) == 1:
        yield from _about_choice(choices[0])
    elif choices:
        plainest_last = sorted(choices, key=lambda choice: -len(choice.label))
        labels = dict.fromkeys([(choice.verb, choice.piece) for choice in choices], "")
        labels |= {(c.verb, c.piece): c.marked("label").lower() for c in plainest_last}
        yield paragraph(f"At {spot.name}: {', '.join(labels.values())}", "target", strong=True)
    if site is not None and len(choices) != 1:
        yield from _about_city(site) if isinstance(site, CityView) else _about_tunnel(site)
    yield paragraph(_route_text(situation, spot), "bonus")


def _about_choice(choice: Choice) -> Paragraphs:
    yield paragraph(choice.marked("title"), "target", strong=True)
    yield paragraph(choice.marked("detail"))


def _about_tunnel(site: SiteView) -> Paragraphs:
    yield paragraph(sites.tunnel_text(site), strong=True)
    yield paragraph(capital(site.marked("note")), "bonus")


def _still_matters(site: SiteView) -> bool:
    return not site.piece or site.factor > 1 or bool(site.produces)


def _about_city(city: CityView) -> Paragraphs:
    yield paragraph(sites.city_text(city))
    notes = [f"City site {city.marked('note')}"] if city.note and _still_matters(city) else []
    if any(site.closed for site in city.buildings):
        usual = sum(not site.closed for site in city.buildings[:-1])
        notes.append(f"It has {number(usual, ('building site', 'building sites'))}")
    for place, site in enumerate(city.buildings, start=1):
        if site.note and _still_matters(site):
            notes.append(f"Building site {place} {site.marked('note')}")
    yield paragraph(". ".join(notes), "bonus")


def _metropolis(pointing: Pointing, spot: Spot) -> Paragraphs:
    situation = pointing.situation
    tile = next(tile for tile in situation.player.metropolises if tile.place == spot.name)
    state = "is connected" if tile.connected else _route_text(situation, spot) or "is not connected"
    yield paragraph(f"{tile.name} {state}", metropolis_tint(tile), strong=True)
    yield paragraph(tile.marked("text"))


def _option(pointing: Pointing, spot: Spot) -> Paragraphs:
    picker = pointing.situation.picker
    kinds = {target.kind for target in picker.targets()}
    for choice in picker.leading_from(spot):
        yield from _about_choice(choice)
        if "site" in kinds:
            yield _aside("Or pick a ◆ on the sea floor, by its number or name.")
        elif "slot" in kinds:
            yield _aside("Or pick one of the lit action slots.")
        elif choice.card is not None and picker.topic == "convert":
            card = picker.cards[choice.card]
            yield paragraph(f"{card.name}: {card.marked('text')}.", tint_of(card.colour))


def _contract(pointing: Pointing, spot: Spot) -> Paragraphs:
    situation = pointing.situation
    contract = next(each for each in situation.view.contracts if each.name == spot.name)
    yield paragraph(f"{contract.name}. {contract.marked('text')}.", "accent", strong=True)
    if contract.holder is None:
        standing = zip(situation.people.names, contract.progress, strict=False)
        yield paragraph("; ".join(f"{name}: {progress}" for name, progress in standing), "muted")


_TOPICS: Final[dict[str, Callable[[Pointing, Spot], Paragraphs]]] = {
    "card": _card,
    "annexed": _annexed,
    "slot": _slot,
    "site": _site,
    "metropolis": _metropolis,
    "option": _option,
    "contract": _contract,
}
