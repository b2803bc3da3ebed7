"""Draws the end of the game: everyone's points, what they came from, and the winning roll."""

from collections.abc import Iterable

from tui.parts.text import Text, text_of
from tui.terminal.table.scores import ScoreScreen
from tui.terminal.widgets.canvas import Canvas
from tui.undermined.present.table import Card, Standing, UnderminedReport
from tui.undermined.terminal.names import short_name
from tui.undermined.terminal.panels.dice import draw_dice, sum_runs
from tui.undermined.terminal.scene import Scene


class Results(ScoreScreen[Scene, UnderminedReport]):
    def draw(self, canvas: Canvas) -> None:
        y, roll = self.draw_result(canvas), self.scene.table.roll
        if roll is not None and self.report.roll_title:
            y = canvas.heading(y, self.report.roll_title)
            draw_dice(canvas, 1, y, roll, self.scene)
            canvas.runs(1, y + 4, sum_runs(roll))
            finds = _names(card for rock in roll.rocks for card in rock.finds)
            y = canvas.paragraph(1, y + 5, finds, "$treasure")
        y += 1
        standings = self.report.standings
        for standing in sorted(standings, key=lambda s: s.seat) if self.counting else standings:
            y = self._draw_player(canvas, y, standing)
        self.draw_honours(canvas, y)

    def _draw_player(self, canvas: Canvas, y: int, player: Standing) -> int:
        name, style = self.scene.name(player.seat, 12)
        best = max(each.score for each in self.report.standings)
        points = self.counted(player.score, best)
        canvas.write(1, y, name, style)
        canvas.write(14, y, f"{points:3}", "bold")
        length = (canvas.width - 25) * points // max(self.scene.table.target, best)
        canvas.write(19, y, "■" * length, style)
        canvas.right(y, f"${player.dollars} ", "$muted")
        return canvas.paragraph(
            3 if self.narrow else 19, y + 1, _names(player.scoring), "$treasure"
        )


def _names(cards: Iterable[Card]) -> Text:
    return tuple(each for card in cards for each in (*short_name(card), *text_of(", ")))[:-1]
