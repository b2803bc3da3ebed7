"""Says what a decision is about, what the thing under the cursor does, or why it can't be had."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Final

from core.text.english import capital
from tui.present.rulebook import Subject
from tui.terminal.table.scene import draw_recent
from tui.terminal.widgets.canvas import Canvas, Run, Spot
from tui.terminal.widgets.tiles import draw_flavour
from tui.undermined.present.faces import card_style, card_text, chance_text, odds_of
from tui.undermined.terminal.scene import Scene

Paragraphs = Iterator[Run]
_LOG_ROWS: Final = 4  # that a line of flavour must leave for the log

_KINDS: Final = {
    "tool": "A tool mines one rock, and can be helped.",
    "explosive": "Mines rock after rock, once. No help.",
    "equipment": "It works by itself while you hold it.",
    "treasure item": "Its points count while you hold it.",
    "treasure": "Selling it loses its points.",
}
# The part of the rules that covers a kind of card or spot, or else a decision.
_HEADINGS: Final = {
    "tool": "Items",
    "explosive": "Items",
    "equipment": "Items",
    "treasure item": "Items",
    "treasure": "Mining",
    "peril": "Mining",
    "event": "Events",
    "rock": "Mining",
    "quiet": "Events",
    "player": "Deals and promises",
    "menu": "Your turn",
    "help": "Help",
    "react": "Events",
}


def draw_detail(canvas: Canvas, scene: Scene, with_log: bool) -> None:
    """`with_log` is for a table that has no other place for the log."""
    view, spot, y = scene.view, scene.pointed, 0
    about = view.decision.about if view.decision and not scene.picker.held else []
    paragraphs = [(line, "bold") for line in about]
    if not (scene.roomy or scene.picker.held):
        asking = scene.quiet.asking(view)
        paragraphs += [(f"You hold {c.name}: {c.text}.", card_style(c)) for c in asking]
    pointed = [*_TOPICS.get(spot.kind, _option)(scene, spot), *_preview(scene)] if spot else []
    # The question comes first, unless the player has moved on to look at something.
    looking = spot != scene.picker.first() or scene.tapped
    for text, style in pointed + paragraphs if looking else paragraphs + pointed:
        y = canvas.paragraph(0, y, scene.say(text), style)
    y = draw_flavour(canvas, 0, y, _flavour(scene, spot), spare_rows=_LOG_ROWS if with_log else 0)
    if with_log and y + 1 < canvas.height:
        canvas.write(0, y, "┄" * canvas.width if y else "", "$faint")
        draw_recent(canvas, scene, top=y + 1 if y else 0)


def _flavour(scene: Scene, spot: Spot | None) -> str:
    """The top rock has none to show, since its line would give its reward away."""
    if spot and spot.kind in ("card", "held") and (card := scene.picker.cards.get(int(spot.name))):
        return card.flavour
    roll = scene.view.roll
    return roll.rocks[-1].flavour if spot == Spot("rock", 1) and roll and roll.rocks else ""


def subject(scene: Scene) -> Subject:
    spot, decision = scene.pointed, scene.view.decision
    about = (
        [(decision.prompt, "bold $cursor"), *[(t, "") for t in decision.about]] if decision else []
    )
    about += _TOPICS.get(spot.kind, _option)(replace(scene, roomy=True), spot) if spot else ()
    card = (
        scene.picker.cards.get(int(spot.name)) if spot and spot.kind in ("card", "held") else None
    )
    kind, topic = card.kind if card else spot.kind if spot else "", scene.picker.topic
    usual = "Deals and promises" if topic else "The game in a minute"
    heading = _HEADINGS.get(kind) or _HEADINGS.get(topic or "", usual)
    return Subject(
        [(scene.say(text), style) for text, style in (*about, *_preview(scene))], heading
    )


def _preview(scene: Scene) -> Paragraphs:
    choices = scene.picker.leading_from(scene.pointed) if scene.pointed else []
    if len(choices) == 1 and choices[0].preview:
        yield capital(choices[0].preview), "bold $money"


def _card(scene: Scene, spot: Spot) -> Paragraphs:
    card = scene.picker.cards.get(int(spot.name))
    if card is None:
        return
    choices, decision = scene.picker.leading_from(spot), scene.view.decision
    if decision:
        reason = decision.closed.get(card.number)
    else:
        reason = "you are not being asked" if scene.refused else None
    if reason and (scene.refused or card.kind not in ("equipment", "treasure item")):
        yield f"Not now: {reason}.", "bold $error" if scene.refused else "$error"
    title = choices[0].title if len(choices) == 1 else card.name
    yield f"{title}: {card_text(card)}.", f"bold {card_style(card)}"
    odds = odds_of(scene.view, card.number)
    if odds and len(odds.chances) > 1:
        more = ", ".join(
            f"{chance_text(odds, n)} with {n}" for n in range(1, min(4, len(odds.chances)))
        )
        yield f"Chance: {chance_text(odds)} alone; helped, {more}.", ""
    elif odds:
        yield (
            f"Chance: {chance_text(odds)}. " + (_KINDS[card.kind] if card.kind != "tool" else ""),
            "",
        )
    elif not reason or scene.roomy:
        yield _KINDS.get(card.kind, card.moment and f"Played {card.moment}."), "$muted"
    if card in scene.view.hand and scene.seat is not None:
        yield (
            f"Asked about out of turn: {scene.quiet.rule(card.number)}. Key x changes that.",
            "$muted",
        )


def _player(scene: Scene, spot: Spot) -> Paragraphs:
    seat, view = int(spot.name), scene.view
    player = view.players[seat]
    for choice in scene.picker.leading_from(spot) or [s for s in view.signals if s.seat == seat]:
        yield f"{choice.title}. {choice.detail}.", "bold $target"
    for promise in view.promises:
        if promise.by == seat:
            yield f"Owes player {promise.to + 1}: {promise.text}.", "$warning"
    yield f"Promises: {player.kept} kept, {player.broken} broken.", "$muted"


def _rock(scene: Scene, spot: Spot) -> Paragraphs:
    yield f"The top rock takes a total of {scene.view.hardness}.", "bold"
    yield "Its reward is hidden: dollars, or a find, which is a treasure or a peril.", "$muted"


def _quiet(scene: Scene, spot: Spot) -> Paragraphs:
    if button := scene.quiet.buttons(scene.view).get(spot):
        yield f"Be asked about {button[0].name} {button[1]}", "bold $target"
        yield (
            "Aimed at you are your own rolls, and the Events and perils that would hit you.",
            "$muted",
        )


def _option(scene: Scene, spot: Spot) -> Paragraphs:
    choices = scene.picker.leading_from(spot)
    for choice in choices[:1]:
        yield choice.title if len(choices) == 1 else str(spot.name), "bold $target"
        yield choice.detail, ""


_TOPICS: Final[dict[str, Callable[[Scene, Spot], Paragraphs]]] = {
    "card": _card,
    "held": _card,
    "player": _player,
    "rock": _rock,
    "quiet": _quiet,
}
