"""Draws the user's progress in one game, their habits, and where their points come from."""

import statistics
from collections.abc import Sequence
from typing import Final, NamedTuple

from textual.geometry import Region

from ai.coach.review import Review
from ai.levels import ladder, usual_points
from ai.rating import CONFIDENCE, Rating
from core.text.english import number
from tui.parts.text import text_of
from tui.parts.things import Spot
from tui.present.coaching import habits
from tui.session.reviews import Reviewed
from tui.storage import rating
from tui.storage.history import History
from tui.terminal.widgets.canvas import ACTION, Canvas
from tui.terminal.widgets.chart import SIGNS, Axes, Line, draw_chart
from tui.terminal.widgets.lines import fit

_RECENT: Final = 10  # the games whose points are compared
_SIDE_BY_SIDE_FROM: Final = 66  # columns
_CHART_ROWS: Final = 8
_STACKED_CHART_ROWS: Final = 6
_LABEL: Final = 19
_GAME: Final = ("game", "games")


class Progress(NamedTuple):
    game: str
    history: History
    reviewed: Reviewed


def draw_progress(canvas: Canvas, progress: Progress) -> None:
    if progress.history.counting(progress.game):
        ratings = rating.ratings(progress.history, progress.game)
        _draw_rating(canvas, progress.game, ratings)
        _draw_habits(canvas, progress)
        _draw_charts(canvas, progress, ratings)
    else:
        _draw_habits(canvas, progress)
        text = "Finish a game other than a challenge, and its charts will be here."
        canvas.paragraph(0, canvas.height, text_of(text))
    if waiting := progress.reviewed.waiting:
        text = f"The coach has {number(len(waiting), _GAME)} to go through…"
        canvas.paragraph(0, canvas.height, text_of(text), "$muted")


def _draw_rating(canvas: Canvas, game: str, ratings: Sequence[Rating]) -> None:
    now, level = ratings[-1], rating.next_level(game, ratings[-1].value)
    if rated := len(ratings) - 1:
        title = "Provisional rating" if now.provisional else "Rating"
        margin = f"±{now.margin} ({CONFIDENCE:.0%} sure)"
        text = f"{title} {now.value} {margin} after {number(rated, _GAME)}."
        canvas.paragraph(
            0, 0, text_of(f"{text} The {level} bot has {ladder(game)[level]}."), "bold"
        )
    else:
        canvas.paragraph(0, 0, text_of("No rating yet: play bots on a new deal, without any help."))


def _draw_habits(canvas: Canvas, progress: Progress) -> None:
    rows = habits.costliest(progress.game, progress.reviewed.done)
    if rows:
        heading = habits.heading(progress.reviewed.done)
        canvas.paragraph(0, canvas.height, text_of(heading), "$accent")
    elif progress.reviewed.done:
        canvas.paragraph(0, canvas.height, text_of(habits.NONE_YET), "$muted")
    for place, row in enumerate(rows):
        top = canvas.height
        canvas.write(0, top, str(place + 1), "bold $key")
        y = canvas.paragraph(2, top, text_of(row.title), "bold")
        y = canvas.paragraph(2, y, text_of(row.advice), "$muted")
        canvas.mark(Spot(ACTION, f"example({place})"), Region(0, top, canvas.width, y - top))


def _draw_charts(canvas: Canvas, progress: Progress, ratings: Sequence[Rating]) -> None:
    game, y = progress.game, canvas.height
    counting, level = progress.history.finished(game), rating.next_level(game, ratings[-1].value)
    by_table = {played.table: review for played, review in progress.reviewed.done}
    reviews = [by_table[played.table] for played in counting if played.table in by_table]
    charts = [
        ("Rating", ".0f", [float(each.value) for each in ratings[1:]]),
        ("Score", ".0f", [float(p.score) for p in counting]),
        ("Accuracy", ".0%", [each.accuracy for each in reviews if each.accuracy is not None]),
    ]
    wide = canvas.width >= _SIDE_BY_SIDE_FROM
    width = (canvas.width + 2) // len(charts) - 2 if wide else canvas.width
    rows = _CHART_ROWS if wide else _STACKED_CHART_ROWS
    for place, (title, form, values) in enumerate(charts):
        chart = Canvas(width, rows)
        _draw_series(chart, title, form, values)
        canvas.paste(chart, *((place * (width + 2), y) if wide else (0, y + place * rows)))
    _draw_sources(canvas, canvas.height, reviews[-_RECENT:], usual_points(game)[level], level)


def _draw_series(canvas: Canvas, title: str, form: str, values: Sequence[float]) -> None:
    canvas.write(0, 0, f"{title}: {format(values[-1], form) if values else 'none yet'}", "$accent")
    if values:
        plot, margin = Canvas(canvas.width, canvas.height - 1), 0.01 if form == ".0%" else 1
        labels = {place: str(place + 1) for place in (0, len(values) // 2, len(values) - 1)}
        axes = Axes(min(values) - margin, max(values) + margin, form, "game", labels)
        draw_chart(plot, [Line(values, SIGNS[0], "$cursor")], axes)
        canvas.paste(plot, 0, 1)


def _draw_sources(
    canvas: Canvas, y: int, reviews: Sequence[Review], theirs: dict[str, float], level: str
) -> None:
    if not reviews:
        return
    labels = dict.fromkeys([*theirs, *[label for each in reviews for label in each.sources]])
    own = {label: statistics.fmean(r.sources.get(label, 0) for r in reviews) for label in labels}
    heading = f"Points, last {number(len(reviews), _GAME)}"
    canvas.write(0, y, heading, "$accent")
    canvas.write(_LABEL + 3, y, f"you{level:>7}", "$muted")
    bar = (canvas.width - _LABEL - 15) // 2
    scale = bar / max(1.0, *own.values(), *theirs.values())
    for row, label in enumerate(labels, y + 1):
        pair = (own[label], theirs.get(label, 0.0))
        canvas.write(0, row, fit(label, _LABEL))
        x = canvas.write(_LABEL, row, f"{pair[0]:6.1f}{pair[1]:7.1f} ")
        canvas.write(x, row, "■" * round(pair[0] * scale), "$cursor")
        canvas.write(x + bar + 1, row, "▪" * round(pair[1] * scale), "$muted")
