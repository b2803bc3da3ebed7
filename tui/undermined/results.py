"""The end of the game: everyone's points, and what they came from."""

from tui.session.source import GameSource
from tui.table.scores import ScoreScreen
from tui.undermined.faces import short_name
from tui.undermined.prompt import result
from tui.undermined.scene import Scene
from tui.widgets.canvas import Canvas


class Results(ScoreScreen):
    def __init__(self, source: GameSource, scene: Scene) -> None:
        super().__init__(source, "The mine closes", final=True)
        self._scene = scene

    def draw(self, canvas: Canvas) -> None:
        _draw(canvas, self._scene)
        canvas.paragraph(1, canvas.height, self.source.note, "$muted")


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
        canvas.right(y, f"${player.dollars} ", "$muted")
        scoring = [short_name(card) for card in (*player.treasures, *player.items) if card.points]
        y = canvas.paragraph(19, y + 1, ", ".join(scoring), "$treasure")
