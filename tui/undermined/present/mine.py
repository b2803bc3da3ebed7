"""Describes the mine: the miners, their chances and the last roll."""

from core.undermined.view.schema import PlayerView, RollView, UnderminedView
from tui.parts.text import Paragraph, paragraph
from tui.undermined.present.cards import card_thing, tint_of
from tui.undermined.present.chances import chance_text, helpers, odds_of
from tui.undermined.present.situation import Situation
from tui.undermined.present.table import Chances, Miner, Rock, Roll, Status, ToolChances


def status(view: UnderminedView) -> Status:
    goal, finds = f"first to {view.target}★", f"{view.piles.finds} finds left"
    round_ = f"round {(view.turn - 1) // len(view.players) + 1}"
    return Status((goal, round_, finds), (goal, finds if view.piles.finds <= 10 else round_))


def miners(situation: Situation) -> tuple[Miner, ...]:
    return tuple(
        Miner(
            seat=seat,
            role=situation.people.role(seat),
            score=situation.view.scores[seat],
            dollars=player.dollars,
            treasures=len(player.treasures),
            events=player.hand_size,
            remarks=_remarks(situation, seat, player),
            cards=tuple(card_thing(card, "held") for card in (*player.items[1:], *player.ongoing)),
        )
        for seat, player in enumerate(situation.view.players)
    )


def _remarks(situation: Situation, seat: int, player: PlayerView) -> tuple[Paragraph, ...]:
    if player.helping:
        return (paragraph("HELPING", "success", strong=True),)
    if player.offer is not None and situation.view.odds:
        return (paragraph(f"helps: {player.marked('offer_label')}", "target", strong=True),)
    remarks = (
        ("away", "error", situation.people.seats[seat].away),
        ("owes", "warning", any(promise.by == seat for promise in situation.view.promises)),
        ("knocks", "accent", player.knock is not None),
        (f"kept {player.kept}", "success", player.kept),
        (f"broke {player.broken}", "error", player.broken),
    )
    return tuple(paragraph(text, tint, tint == "error") for text, tint, holds in remarks if holds)


def chances(situation: Situation) -> Chances | None:
    """For each tool, or for the picked one."""
    view, tools = situation.view, []
    picked = odds_of(view, view.tool)
    for odds in [picked] if picked else view.odds:
        card = situation.picker.cards[odds.item]
        by_helpers = tuple(chance_text(odds, count) for count in range(len(odds.chances)))
        tools.append(ToolChances(card.name, tint_of(card), by_helpers))
    title = f"{situation.people.whose(view.active)} chances"
    return Chances(title, tuple(tools), picked is not None) if tools else None


def roll(seen: RollView) -> Roll:
    dice = "+".join(str(die) for die in (*seen.dice, *(die for _, die in seen.helpers)))
    return Roll(
        miner=seen.miner,
        tool=seen.tool,
        explosive=seen.explosive,
        hardness=seen.hardness,
        dice=seen.dice,
        helpers=seen.helpers,
        terms=dice + (f" {seen.bonus:+}" if seen.bonus else ""),
        total=seen.total,
        verdict=_verdict(seen),
        settled=seen.settled,
        rocks=tuple(
            Rock(each.hardness, each.dollars, tuple(card_thing(c, "held") for c in each.finds))
            for each in seen.rocks
        ),
    )


def shaken(situation: Situation) -> Roll | None:
    """Its dice have yet to fall, so their faces mean nothing."""
    view, odds = situation.view, odds_of(situation.view, situation.view.tool)
    if view.moment is None or view.moment.kind != "before-roll" or odds is None:
        return None
    tool = situation.picker.cards[odds.item]
    return Roll(
        miner=view.active,
        tool=tool.name,
        explosive=tool.kind == "explosive",
        hardness=view.hardness,
        dice=list(range(odds.dice)),
        helpers=[(seat, seat) for seat in helpers(view)],
        terms="",
        total=0,
        verdict=paragraph(""),
        settled=False,
        rocks=(),
    )


def _verdict(seen: RollView) -> Paragraph:
    if not seen.settled:
        return paragraph("so far", "muted")
    if not seen.rocks:
        return paragraph("no luck", "error", strong=True)
    return paragraph("BOOM!" if seen.explosive else "mined!", "success", strong=True)
