"""Says what the thing under the cursor is, what choosing it does, or why it can't be chosen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Final

from core.cities.model.terms import Kind
from core.cities.view.schema import CityView, SiteView
from core.text.english import number
from tui.cities.terminal.scene import Scene
from tui.cities.terminal.theme import colour_style
from tui.present.rulebook import Subject
from tui.terminal.table.scene import draw_recent
from tui.terminal.widgets.canvas import Canvas, Run, Spot, wrap
from tui.terminal.widgets.symbols import with_symbols
from tui.terminal.widgets.tiles import draw_flavour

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
_PIECES: Final = {
    "city": "ordinary city",
    "symbiotic": "symbiotic city",
    "biodome": "biodome",
    "plant": "desal plant",
}
_OPENING: Final = (
    "Each turn, play a card on an action slot and do what the slot says. If their colours match, "
    "you get the card too."
)
# The part of the rules that covers a kind of spot, or else a decision.
_HEADINGS: Final = {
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
    "replace": "Kinds of card",
    "pay": "Building",
    "biodome": "Options",
    "convert": "Final scoring",
}

Paragraphs = Iterator[Run]


def draw_detail(canvas: Canvas, scene: Scene, with_log: bool) -> None:
    """`with_log` is for a table with no other place for the log. A roomy one needs no summary."""
    spot = scene.pointed
    in_hand = spot == scene.cursor and scene.picker.from_hand and spot and spot.kind == "card"
    resting = spot is None or (in_hand and not (scene.tapped or scene.refused or scene.inspecting))
    if resting and with_log and scene.view.phase != "setup":
        draw_recent(canvas, replace(scene, fresh=scene.fresh and not scene.roomy))
        return
    paragraphs, y = list(_TOPICS[spot.kind](scene, spot)) if spot else [], 0
    if sum(len(wrap(text, canvas.width)) for text, _ in paragraphs) > canvas.height:
        paragraphs = [(with_symbols(text), style) for text, style in paragraphs]
    if scene.view.phase == "setup":
        paragraphs.append((_OPENING, "$accent"))
    for index, (text, style) in enumerate(paragraphs):
        if index < 2 or style != "$accent" or y + len(wrap(text, canvas.width)) <= canvas.height:
            y = canvas.paragraph(0, y, text, style)
    draw_flavour(canvas, 0, y, _flavour(scene, spot) if spot else "")


def _flavour(scene: Scene, spot: Spot) -> str:
    flavours: dict[str, dict[Any, str]] = {
        "card": {number: card.flavour for number, card in scene.picker.cards.items()},
        "metropolis": {tile.place: tile.flavour for tile in scene.player.metropolises},
        "contract": {contract.name: contract.flavour for contract in scene.view.contracts},
    }
    return flavours.get(spot.kind, {}).get(spot.name, "")


def subject(scene: Scene) -> Subject:
    spot, decision = scene.pointed, scene.view.decision
    about = [(decision.prompt, "bold $cursor")] if decision else []
    about += _TOPICS[spot.kind](replace(scene, roomy=True), spot) if spot else ()
    heading = _HEADINGS.get(spot.kind if spot else "") or _HEADINGS.get(scene.picker.topic or "")
    if scene.picker.topic == "convert" and scene.view.phase == "turns":
        heading = "Production"
    return Subject(about, heading or "The game in a minute")


def _refusal(scene: Scene, spot: Spot, reason: str | None) -> Paragraphs:
    if scene.picker.leading_from(spot) and (scene.own_board_shown or spot.kind != "site"):
        return
    decision = scene.view.decision
    if scene.refused and not reason:
        elsewhere = spot.kind in ("site", "metropolis") and not scene.own_board_shown
        reason = decision.closed_else if decision else "it is not your turn"
        reason = "it is not yours" if elsewhere else reason
    if reason:
        yield f"Not now: {reason}.", "bold $error" if scene.refused else "$error"


def _route(scene: Scene) -> str:
    if scene.route is None:
        return ""
    tunnels = number(len(scene.route.tunnels), ("tunnel", "tunnels"))
    return f"• Route: {tunnels}, {scene.route.cost}"


def _card(scene: Scene, spot: Spot) -> Paragraphs:
    picker, held = scene.picker, scene.picker.held
    card = picker.cards.get(int(spot.name))
    if card is None:
        return
    reason = picker.closed_cards.get(card.number) if scene.own_board_shown else None
    if held and held.kind == "slot" and card in scene.view.hand:
        reason = f"this card doesn't make {held.name} usable"
    yield from _refusal(scene, spot, reason)
    choices = [] if picker.from_hand else picker.leading_from(spot)
    title = choices[0].title if len(choices) == 1 else card.name
    yield f"{title}: {card.text}.", f"bold {colour_style(card.colour)}"
    in_play = any(card in player.cards for player in scene.view.players)
    if card.cost and not in_play:
        yield f"A Special: playing it costs {number(card.cost, ('credit', 'credits'))}.", ""
    yield (_CLAIMED if in_play else _KINDS)[card.kind], "$muted"


def _slot(scene: Scene, spot: Spot) -> Paragraphs:
    slot = next(slot for slot in scene.view.slots if slot.name == spot.name)
    closed = scene.view.decision.closed_slots if scene.view.decision else {}
    yield from _refusal(scene, spot, closed.get(slot.name))
    choices, held = scene.picker.leading_from(spot), scene.picker.held
    fate = choices[0] if choices and held and held.kind == "card" else None
    if scene.roomy or not (fate and slot.note):  # the list of slots has it in short
        yield f"{slot.name.capitalize()}: {slot.text}.", f"bold {colour_style(slot.colour)}"
    if len(choices) == 1 and scene.picker.topic == "do":
        yield f"{choices[0].title}.", "bold $target"
    if choices and slot.holder is not None and scene.picker.topic == "play":
        yield "Taken, but you can clone it for 1 credit.", "$warning"
    if fate:
        yield f"{fate.detail}.", "$success" if fate.match else "$muted"
    yield slot.note, "$muted"
    if slot.blocked_next:
        yield "It will be blocked next round.", "$muted"


def _piece(site: SiteView) -> str:
    name = _PIECES.get(site.piece or "", site.piece or "empty")
    return f"upgraded {name}" if site.upgraded else name


def _site(scene: Scene, spot: Spot) -> Paragraphs:
    sites = [*scene.player.cities, *scene.player.tunnels]
    site = next((site for site in sites if site.name == spot.name), None)
    closed = (
        scene.view.decision.closed_sites if scene.view.decision and scene.own_board_shown else {}
    )
    yield from _refusal(scene, spot, closed.get(str(spot.name)))
    choices = scene.picker.leading_from(spot) if scene.own_board_shown else []
    if len(choices) == 1:
        yield choices[0].title, "bold $target"
        yield choices[0].detail, ""
    elif choices:
        labels = ", ".join(dict.fromkeys(choice.label.lower() for choice in choices))
        yield f"At {spot.name}: {labels}", "bold $target"
    if site is not None and len(choices) != 1:
        yield from _about_city(site) if isinstance(site, CityView) else _about_tunnel(site)
    yield _route(scene), "$bonus"


def _about_tunnel(site: SiteView) -> Paragraphs:
    yield f"Tunnel site {site.name}: {_piece(site)}", "bold"
    yield site.note.capitalize(), "$bonus"


def _still_matters(site: SiteView) -> bool:
    return not site.piece or site.factor > 1 or bool(site.produces)


def _about_city(city: CityView) -> Paragraphs:
    state = f", {'connected' if city.connected else 'not connected'}" if city.piece else ""
    built = ", ".join(_piece(site) for site in city.buildings if site.piece)
    yield f"{city.name}: {_piece(city)}{state}{'; ' if built else ''}{built}", ""
    notes = [f"City site {city.note}"] if city.note and _still_matters(city) else []
    if any(site.closed for site in city.buildings):
        usual = sum(not site.closed for site in city.buildings[:-1])
        notes.append(f"It has {number(usual, ('building site', 'building sites'))}")
    for site in city.buildings:
        if site.note and _still_matters(site):
            notes.append(f"Building site {site.name[-1]} {site.note}")
    yield ". ".join(notes), "$bonus"


def _metropolis(scene: Scene, spot: Spot) -> Paragraphs:
    tile = next(tile for tile in scene.player.metropolises if tile.place == spot.name)
    state = "is connected" if tile.connected else _route(scene) or "is not connected"
    yield f"{tile.name} {state}", "bold $brown" if spot.name == "brown" else "bold $blue"
    yield tile.text, ""


def _option(scene: Scene, spot: Spot) -> Paragraphs:
    for choice in scene.picker.leading_from(spot):
        yield choice.title, "bold $target"
        yield choice.detail, ""
        if any(target.kind == "site" for target in scene.targets):
            yield "Or pick a ◆ on the sea floor, by its number or name.", "$accent"
        elif any(target.kind == "slot" for target in scene.targets):
            yield "Or pick one of the lit action slots.", "$accent"
        elif choice.card is not None and scene.picker.topic == "convert":
            card = scene.picker.cards[choice.card]
            yield f"{card.name}: {card.text}.", colour_style(card.colour)


def _contract(scene: Scene, spot: Spot) -> Paragraphs:
    contract = next(each for each in scene.view.contracts if each.name == spot.name)
    yield f"{contract.name}. {contract.text}.", "bold $accent"
    if contract.holder is None:
        standing = zip(scene.names, contract.progress, strict=False)
        yield "; ".join(f"{name}: {progress}" for name, progress in standing), "$muted"


_TOPICS: Final[dict[str, Callable[[Scene, Spot], Paragraphs]]] = {
    "card": _card,
    "slot": _slot,
    "site": _site,
    "metropolis": _metropolis,
    "option": _option,
    "contract": _contract,
}
