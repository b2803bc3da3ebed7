"""The coach's words on a mistake that is tried again, and on a puzzle."""

from dataclasses import replace
from typing import Final

from core import Move
from tui.parts.acts import LEAVE, Act
from tui.parts.table import Note
from tui.parts.text import Paragraph, paragraph
from tui.present.notes import DISMISS, OpenNote
from tui.present.people import People
from tui.session.puzzles import PuzzleTry
from tui.session.retry import Retry

SOLUTION: Final = Act("solution", label="solution", key="h")
_TO_THE_REVIEW: Final = replace(LEAVE, label="to the review")
_TO_THE_LIST: Final = replace(LEAVE, label="to the list")
_DONE: Final = replace(_TO_THE_LIST, key="enter")
_LOOK: Final = replace(DISMISS, label="look")


def _note(title: str, paragraphs: list[Paragraph], *acts: Act) -> Note:
    return Note("reading", title, tuple(paragraphs), acts, terse=True)


def _go_on(label: str) -> Act:
    return replace(DISMISS, label=label, key="enter")


def _unsolved(title: str, paragraphs: list[Paragraph], go_on: str) -> OpenNote:
    return OpenNote(_note(title, paragraphs, _go_on(go_on), SOLUTION, _TO_THE_LIST))


def solution(source: PuzzleTry) -> OpenNote:
    move, why = source.solution()
    paragraphs = [People.at(source).paragraph(move, strong=True), *_reasons(source, why)]
    note = OpenNote(_note("The solution", paragraphs, _DONE, _LOOK))
    note.advised = source.mistake.other.move
    return note


def _reasons(source: PuzzleTry, marked: str) -> list[Paragraph]:
    problem = [paragraph(source.problem)] if source.problem else []
    return [People.at(source).paragraph(marked), *problem]


def opening(source: Retry) -> OpenNote:
    if isinstance(source, PuzzleTry):
        task = [
            paragraph("Find the best move.", strong=True),
            paragraph(f"Theme: {source.mistake.theme}."),
        ]
        return _unsolved(source.puzzle.title, task, "start")
    paragraphs = [
        paragraph("Find a better move. You know just what you knew then.", strong=True),
        People.at(source).paragraph(f"Played: {source.mistake.played.marked('text')}"),
    ]
    return OpenNote(_note("Try again", paragraphs, _go_on("start"), _TO_THE_REVIEW))


def verdict(source: Retry, move: Move) -> OpenNote:
    (title, marked), tried = source.verdict(move), source.option(move)
    if not isinstance(source, PuzzleTry):
        paragraphs = [People.at(source).paragraph(marked)]
        return OpenNote(_note(title, paragraphs, _go_on("try another"), _TO_THE_REVIEW))
    if tried is not None and tried.sound:
        return OpenNote(_note(title, _reasons(source, marked), _DONE, _LOOK))
    return _unsolved(title, _reasons(source, marked), "try another")
