"""The pages on which everything public can be looked up."""

from collections import Counter

from core.text.english import number, with_count
from core.undermined.view.schema import CardView
from tui.terminal.widgets.canvas import Canvas
from tui.terminal.widgets.tiles import draw_tile_grid
from tui.undermined.present.faces import card_style, card_tile
from tui.undermined.terminal.scene import Scene


def draw_players(canvas: Canvas, scene: Scene) -> None:
    view, y = scene.view, canvas.paragraph(1, 0, scene.times(), "$muted")
    for seat, player in enumerate(view.players):
        facts = [
            number(view.scores[seat], ("point", "points")),
            f"${player.dollars}",
            f"{len(player.items)} of {player.item_limit} items",
            number(player.hand_size, ("Event", "Events")),
            scene.role(seat),
        ]
        y = canvas.heading(y, scene.names[seat])
        y = canvas.paragraph(1, y, ", ".join(filter(None, facts)))
        word = [f"Promises: {player.kept} kept, {player.broken} broken."]
        word += [f"Owes player {p.to + 1} {p.text}." for p in view.promises if p.by == seat]
        y = canvas.paragraph(1, y, scene.say(" ".join(word)), "$muted")
        cards = [*player.items, *player.ongoing, *player.treasures]
        y = draw_tile_grid(canvas, y, [card_tile(card) for card in cards])


def draw_cards(canvas: Canvas, scene: Scene) -> None:
    view, piles, y = scene.view, scene.view.piles, 0
    hands = {seat: list(map(CardView.model_validate, h)) for seat, h in scene.open_hands.items()}
    for seat, hand in ({view.seat or 0: view.hand} | hands).items():
        if hand:
            y = canvas.heading(y, f"{scene.whose(seat)} Events")
            y = draw_tile_grid(canvas, y, list(map(card_tile, hand)))
    decks = f"{piles.rocks} rocks, {piles.finds} finds, {piles.shop} items, {piles.events} Events."
    y = canvas.paragraph(1, canvas.heading(y, "Left in the decks"), decks)
    if piles.buried:
        y = canvas.paragraph(1, y, f"Rocks at the bottom: {', '.join(map(str, piles.buried))}.")
    y = canvas.heading(y, "Rocks mined")
    y = canvas.paragraph(1, y, ", ".join(piles.rock_discards) or "None yet", "$muted")
    y = canvas.heading(y, "Discarded face up")
    copies = Counter(card.name for card in piles.discards)
    for card in {card.name: card for card in piles.discards}.values():
        name = with_count(card.name, copies[card.name])
        canvas.write(1, y, name, card_style(card))
        y = canvas.paragraph(*((3, y + 1) if scene.narrow else (25, y)), card.text, "$muted")
