"""The end of the game: everyone's points, and what they came from."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from tui.screens.sheet import Seated, Sheet
from tui.undermined.faces import short_name
from tui.undermined.prompt import result
from tui.undermined.scene import Scene
from tui.widgets.bars import GAME_OVER, draw_prompt
from tui.widgets.canvas import Canvas
from tui.widgets.surface import Surface


class Results(Sheet):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,escape,space,r", "dismiss"),
        Binding("n", "leave(True)"),
        Binding("q", "leave(False)"),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="report") as box:
            box.border_title = "The mine closes"
            yield Surface(_draw, id="items", grows=True)
        yield Surface(_draw_keys, id="wanted")

    def on_mount(self) -> None:
        for surface in self.query(Surface):
            surface.present(self._scene)

    def action_leave(self, again: bool) -> None:
        self.post_message(Seated.Left(again))

    async def on_surface_clicked(self, message: Surface.Clicked) -> None:
        await self.run_action(str(message.spot.name))


def _draw_keys(canvas: Canvas, scene: Scene) -> None:
    draw_prompt(canvas, "Game over.", True, GAME_OVER)


def _draw(canvas: Canvas, scene: Scene) -> None:
    view = scene.view
    y = canvas.paragraph(1, 0, result(scene), "bold $cursor")
    if max(view.scores) < view.target:
        y = canvas.paragraph(
            1, y, "The last find is out. A tie goes to the richer player.", "$muted"
        )
    y += 1
    ranking = sorted(
        range(len(view.scores)), key=lambda s: (s not in view.winners, -view.scores[s])
    )
    for seat in ranking:
        player, (name, style) = view.players[seat], scene.name(seat, 12)
        canvas.write(1, y, name, style)
        canvas.write(14, y, f"{view.scores[seat]:3}", "bold")
        length = (canvas.width - 32) * view.scores[seat] // max(view.target, *view.scores)
        canvas.write(19, y, "■" * length, style)
        canvas.right(y, f"${player.dollars} ✓{player.kept} ✗{player.broken} ", "$muted")
        scoring = [short_name(card) for card in (*player.treasures, *player.items) if card.points]
        y = canvas.paragraph(19, y + 1, ", ".join(scoring), "$treasure")
