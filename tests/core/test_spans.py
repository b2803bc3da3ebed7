"""Texts say what their words stand for, and no mark gets out of the rules."""

import json
import re
from random import Random

import pytest

import core
from ai.coach.hints import Analysis
from core import catalog
from core.text import marks
from core.text.english import capital
from core.views import LogLine, Worded

TABLES = [
    ("cities", 4, {"boards": "advanced", "contracts": True, "biodome": True, "draft": True}),
    ("cities", 1, {}),
    ("undermined", 4, {"gold": True}),
]
GOODS = "credits?|kelp|steel(?:plast)?|sci(?:ence)?|bio(?:matter)?|points?|pts?"
# The built-in packs have no name that reads like one of these.
SEAT_OR_AMOUNT = re.compile(rf"[+-]?(?:[\d.]*\d (?:{GOODS})\b|\$\d+)|[Pp]layer \d(?:'s)?")


def strings_in(value):
    """Every string in a model, with its marks if it has spans."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
    elif hasattr(value, "model_dump"):
        for field, each in value:
            places = each if isinstance(each, dict) else {None: each}
            for at, part in enumerate(each) if isinstance(each, list) else places.items():
                if isinstance(part, str) and isinstance(value, Worded):
                    yield value.marked(field, at)
                elif field != "spans":
                    yield from strings_in(part)


def check(model, card_names):
    """Returns the kinds of span in it."""
    sent = model.model_dump_json()
    assert not re.search(r"\\u000[1-3]", sent)
    assert type(model).model_validate(json.loads(sent)) == model
    fragments = [each for text in set(strings_in(model)) for each in marks.fragments(text)]
    for words, kind, ref in fragments:
        if not kind:
            assert not SEAT_OR_AMOUNT.search(words), words
        elif kind == "seat":
            assert words.lower().removesuffix("'s") == f"player {ref + 1}"
        elif kind == "card":
            assert card_names.setdefault(ref, words) == words
        elif kind == "slot":
            assert ref.endswith(words.lower())
        elif kind == "site":
            assert words == ref.partition("/")[0] or words.startswith(f"from {ref[:2]} to ")
    return {fragment.kind for fragment in fragments}


@pytest.mark.parametrize(("name", "players", "options"), TABLES)
def test_every_seat_and_amount_has_a_span_and_no_mark_is_left(name, players, options):
    game, random, kinds, cards = core.new_game(name, players, 5, **options), Random(5), set(), {}
    for _ in range(400):
        if not (seats := game.waiting()):
            break
        move = random.choice(game.choices(seats[0]))
        view = game.view(seats[0])
        for card in view.hand:
            assert cards.setdefault(card.number, card.name) == card.name
        if random.random() < 0.4:
            kinds |= check(view, cards)
        assert game.describe(seats[0], move).isprintable()
        game.apply(seats[0], move)
    for model in (*game.log(0), *catalog.game_info(name).card_groups(None)):
        kinds |= check(model, cards)
    assert kinds == {"", "amount", "card", *(("site", "slot") if name == "cities" else ("seat",))}


def test_hint_has_the_words_of_its_move_and_their_spans():
    game = core.new_game("cities", 1, 3)
    while game.view(0).decision.topic != "play":
        game.apply(0, game.choices(0)[0])
    analysis = Analysis(game, 0, 60, rollouts=False)
    hints = [analysis.hint(move) for move in analysis.regrets]
    assert all(hint.text == game.describe(0, hint.move) for hint in hints)
    assert set().union(*(check(hint, {}) for hint in hints)) >= {"slot", "card", "amount"}


def test_name_that_reads_like_a_seat_or_an_amount_is_one_span_of_its_own():
    name = marks.card("Player 2 Piano 🎹 2 kelp", 7)
    line = LogLine(seat=0, text=capital(f"{marks.seat(1)} got {name} for {marks.dollars(3)}"))
    assert line.text == "Player 2 got Player 2 Piano 🎹 2 kelp for $3"
    assert [(line.text[span.start : span.end], span.kind, span.ref) for span in line.spans] == [
        ("Player 2", "seat", 1),
        ("Player 2 Piano 🎹 2 kelp", "card", 7),
        ("$3", "amount", "dollars"),
    ]


def test_span_in_a_dictionary_has_the_key_that_json_gives_it():
    game = core.new_game("undermined", seed=3, first=1)
    game.state.players[0].dollars = 0
    decision = game.view(0).decision.model_dump(mode="json")
    found = [decision[field][at][start:end] for field, at, start, end, *_ in decision["spans"]]
    assert found and all(text.startswith("$") for text in found)
