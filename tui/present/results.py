"""What the end of any game brings: goals, medals, awards and the tally."""

from typing import TypedDict

from core.text import marks
from core.text.english import capital, listed, number
from net.protocol import ChallengeInfo, GoalInfo, Result, TableInfo, TallyRow
from tui.parts.acts import LEAVE, Act, Prompt
from tui.parts.table import Award
from tui.parts.text import Paragraph, Text, paragraph, text_of
from tui.parts.things import Section
from tui.parts.times import long_date
from tui.present.notes import OpenNote, reading
from tui.session.live import LiveSession
from tui.session.source import GameSource


class ReportFields(TypedDict):
    final: bool
    prompt: Prompt
    result: Text
    remarks: tuple[Paragraph, ...]
    honours: tuple[Section, ...]


def goals_note(challenge: ChallengeInfo, with_story: bool, in_browser: bool) -> OpenNote:
    story = [paragraph(challenge.story)] if with_story else []
    again = "The menu has these too." if in_browser else "Press # to see these again."
    last = again if with_story else "✓ holds if the game ended now."
    return reading(challenge.name, [*story, *map(_goal, challenge.goals), paragraph(last, "muted")])


def _goal(goal: GoalInfo) -> Paragraph:
    """A part that holds, or would if the game ended now, has a tick."""
    parts = [
        marks.with_marks(text, goal.spans, "parts", index) + (" ✓" if met else "")
        for index, (text, met) in enumerate(goal.parts)
    ]
    all_met = all(met for _, met in goal.parts)
    return paragraph(f"{capital(goal.medal)}: {listed(parts)}", strong=all_met)


def tally_text(tally: list[TallyRow]) -> str:
    """It is marked."""
    return ", ".join(
        f"{row.name} {number(row.wins, ('win', 'wins'))} "
        f"({marks.amount(f'{row.points}★', 'points')})"
        for row in tally
    )


def final_report(source: GameSource, result: str) -> ReportFields:
    return {
        "final": True,
        "prompt": _prompt(source),
        "result": text_of(result),
        "remarks": tuple(_remarks(source)),
        "honours": _honours(source),
    }


def _prompt(source: GameSource) -> Prompt:
    update, playing = source.update, isinstance(source, LiveSession)
    acts = []
    if playing and (update.seat is not None or update.table.rematch):
        again = "watch it" if update.seat is None else "join it"
        acts.append(Act("again", None, again if update.table.rematch else "play again", "n"))
    acts += [Act("review", None, "review", "v"), closing("table")]
    acts += [LEAVE] if playing else []
    text = "A rematch is open." if update.table.rematch else "Game over."
    return Prompt(text_of(text), True, tuple(acts))


def closing(label: str) -> Act:
    """The act that leads from a report back to the table."""
    return Act("close_report", None, label, "enter")


def _remarks(source: GameSource) -> list[Paragraph]:
    update = source.update
    table, own, found = update.table, update.table.seats[update.seat or 0], []
    if table.day is not None:
        found.append(paragraph(f"The deal of the day, {long_date(table.day)}."))
    if table.challenge is not None:
        found.append(paragraph(_medal_text(table, update.result), strong=True))
        found += map(_goal, table.challenge.goals)
    if table.to_beat is not None and update.seat is not None:
        ahead = table.scores[update.seat] - table.to_beat
        gap = f"{abs(ahead)} {'ahead' if ahead > 0 else 'behind'}" if ahead else "level"
        found.append(paragraph(f"Your friend scored {table.to_beat}: you are {gap}.", strong=True))
    code = (
        [f"Code of this deal, for a friend: {own.deal}"]
        if own.deal and not source.in_browser
        else []
    )
    return found + [paragraph(text, "muted") for text in (*source.remarks, *code)]


def _medal_text(table: TableInfo, result: Result | None) -> str:
    assert table.challenge is not None
    own, name = table.seats[0], table.challenge.name
    if own.medal:
        return f"{name}: {own.medal} medal!"
    if result is not None and result.played_by_others:
        return f"{name}: no medal, after a stand-in's moves."
    helped = own.hinted or table.taken_back
    return f"{name}: no medal{', after a hint or a take-back' if helped else ' this time'}."


def _honours(source: GameSource) -> tuple[Section, ...]:
    """The tally if there has been a rematch, and the awards."""
    update, names, found = source.update, source.names(), []
    if any(row.games > 1 for row in update.tally):
        tally = paragraph(tally_text(update.tally))
        found.append(Section("The evening so far", paragraphs=(tally,)))
    for place, award in enumerate(update.awards):
        figure = Award(award.title, award.seat, text_of(f"{names[award.seat]} {award.deed}"))
        found.append(Section("" if place else "Awards", figure))
    return tuple(found)
