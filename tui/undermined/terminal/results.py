"""The end of the game: everyone's points, what they came from, and the winning roll."""

from tui.session.source import GameSource
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.canvas import Canvas
from tui.undermined.present.faces import short_name
from tui.undermined.present.prompt import result
from tui.undermined.terminal.panels.dice import draw_dice, sum_runs
from tui.undermined.terminal.scene import Scene


class Results(ScoreScreen):
    def __init__(self, source: GameSource, scene: Scene) -> None:
        super().__init__(source, "The mine closes", final=True)
        self._scene = scene

    def draw(self, canvas: Canvas) -> None:
        view, roll = self._scene.view, self._scene.view.roll
        y = canvas.paragraph(
            1, 0, "Counting…" if self.counting else result(self._scene), "bold $cursor"
        )
        y = self.draw_remarks(canvas, y)
        if max(view.scores) < view.target:
            y = canvas.paragraph(
                1, y, "The last find is out. A tie goes to the richer player.", "$muted"
            )
        if roll is not None and roll.turn == view.turn and roll.rocks:
            y = canvas.heading(
                y, "The winning roll" if roll.miner in view.winners else "The last roll"
            )
            draw_dice(canvas, 1, y, roll, self._scene)
            canvas.runs(1, y + 4, sum_runs(roll))
            finds = [short_name(card) for rock in roll.rocks for card in rock.finds]
            y = canvas.paragraph(1, y + 5, ", ".join(finds), "$treasure")
        seats = list(range(len(view.scores)))
        if not self.counting:
            seats.sort(key=lambda seat: (seat not in view.winners, -view.scores[seat]))
        y += 1
        for seat in seats:
            y = self._draw_player(canvas, y, seat)
        self.draw_honours(canvas, y)

    def _draw_player(self, canvas: Canvas, y: int, seat: int) -> int:
        view, (name, style) = self._scene.view, self._scene.name(seat, 12)
        player, points = view.players[seat], self.counted(view.scores[seat], max(view.scores))
        canvas.write(1, y, name, style)
        canvas.write(14, y, f"{points:3}", "bold")
        canvas.write(
            19, y, "■" * ((canvas.width - 25) * points // max(view.target, *view.scores)), style
        )
        canvas.right(y, f"${player.dollars} ", "$muted")
        scoring = [short_name(card) for card in (*player.treasures, *player.items) if card.points]
        return canvas.paragraph(3 if self.narrow else 19, y + 1, ", ".join(scoring), "$treasure")
