"""A challenge's goals, in words."""

from core.text.english import capital, listed
from net.protocol import ChallengeInfo, Result, TableInfo
from tui.terminal.table.notes import Reading
from tui.terminal.widgets.canvas import Run


def goal_lines(challenge: ChallengeInfo) -> list[Run]:
    """A part that holds, or would if the game ended now, has a tick."""
    return [
        (
            f"{capital(goal.medal)}: "
            + listed([f"{text} ✓" if met else text for text, met in goal.parts]),
            "bold" if all(met for _, met in goal.parts) else "",
        )
        for goal in challenge.goals
    ]


def goals_note(challenge: ChallengeInfo, with_story: bool) -> Reading:
    story = [(challenge.story, "")] if with_story else []
    last = "Press # to see these again." if with_story else "✓ holds if the game ended now."
    return Reading(challenge.name, [*story, *goal_lines(challenge), (last, "$muted")])


def medal_text(table: TableInfo, result: Result | None) -> str:
    assert table.challenge is not None
    own, name = table.seats[0], table.challenge.name
    if own.medal:
        return f"{name}: {own.medal} medal!"
    if result is not None and result.played_by_others:
        return f"{name}: no medal, after a stand-in's moves."
    helped = own.hinted or table.taken_back
    return f"{name}: no medal{', after a hint or a take-back' if helped else ' this time'}."
