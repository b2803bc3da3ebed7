"""What the guided first game of Underwater Cities explains, and when."""

from collections.abc import Callable
from typing import Final

from core.cities.model.terms import CITY, FARM, LAB, PLANT, TUNNEL
from core.text.marks import plain
from tui.cities.present.aid import cost_of
from tui.cities.present.situation import Situation
from tui.present.coaching.tutorial import Lesson

TUTORIAL_SEED: Final = 828  # a seed with which the learner moves first, and holds plain cards


def _cost(piece: int) -> str:
    return plain(cost_of(piece))


def _asked(topic: str, from_round: int = 0) -> Callable[[Situation], bool]:
    return lambda s: s.picker.topic == topic and s.view.round >= from_round


def _choosing(s: Situation) -> bool:
    return s.picker.topic == "play" and s.picker.held is None and s.own_board_shown


def _offered(*wanted: str) -> Callable[[Situation], bool]:
    """Whether a choice is about one of these pieces, or has one of these verbs."""
    return lambda s: any(c.piece in wanted or c.verb in wanted for c in s.picker.choices)


def _holding(kind: str) -> Callable[[Situation], bool]:
    return lambda s: _choosing(s) and any(c.kind == kind and c.number for c in s.player.cards)


LESSONS: Final[tuple[Lesson[Situation], ...]] = (
    Lesson(
        "Welcome to the sea floor",
        _asked("discard"),
        "You grow one domed city into a nation of *cities*, *tunnels* and *buildings*. The most "
        "points after ten rounds wins. Each idea is explained as it comes up, and {*$*|the "
        "menu's *player aid*} shows them all on one page. First *throw away three* of your six "
        "cards{, by their numbers|}. Keep different colours, because a card works only on a slot "
        "of its own colour.",
    ),
    Lesson(
        "A turn is one card and one slot",
        _choosing,
        "Each turn you take a free *action slot*, such as G1, and do what it says, and you pay "
        "for it with a card. If the card has the *slot's colour*, you get what the card says "
        "too, so a match is two actions for one turn. If not, the card is lost. *Pick a card*{ "
        "with the arrows and Enter, or by number|}.",
    ),
    Lesson(
        "Now the slot",
        lambda s: s.picker.held and s.picker.held.kind == "card",
        "Slots that match your card are marked {*◂*. Move with ↑↓: the bar under the sea floor "
        "shows what would change, such as 2→4. Not sure? *h* gives the bot's advice with its "
        "reasons, *%* judges the move under the cursor, and *?* explains whatever is there.|with "
        "a *tick*. Pick one: you can undo that, or else you are shown what would change, and "
        "asked. Pick anything that is not lit to read about it.}",
    ),
    Lesson(
        "Which first?",
        lambda s: s.view.decision and s.picker.topic == "order" and not s.view.decision.routine,
        "The colours match, so you get both. The order matters only when one pays for the other. "
        "If you change your mind, {*u*|*Undo*} takes back your choices until the turn ends.",
    ),
    Lesson(
        "Cities",
        _offered("city", "symbiotic"),
        f"A city *costs {_cost(CITY)}*. Each {{*◆*|*lit ring*}} is a place for one, next to one "
        "of yours{: press its number, or go there with the arrows|}. It counts only once "
        "*tunnels connect it* to your first. {The dotted route shows the way. |}A city is worth "
        "it for the buildings that it has room for, and for points at the end. But each eats 1 "
        "kelp.",
    ),
    Lesson(
        "Tunnels",
        _offered("tunnel"),
        f"A tunnel *costs {_cost(TUNNEL)}*. They grow from your first city: pick a {{*◆* by its "
        "number|*lit site*}. They connect cities and the {*M*etropolises|*metropolises*} at the "
        "edges, and one that touches a city makes 1 credit. A sign such as {*+1▬*|*+1*} on a "
        "site is a bonus for building there.",
    ),
    Lesson(
        "Buildings",
        _offered("farm", "plant", "lab"),
        f"A *farm* costs {_cost(FARM)} and makes kelp{{ ♣|}}. A *desal plant* costs "
        f"{_cost(PLANT)} and makes credits{{ ¢|}}. A *lab* costs {_cost(LAB)} and makes science{{ "
        "∆|}. They work if their city is connected. Pick a {*◆* by its number|*lit site*}. A "
        "city with all three kinds scores 6 at the end, and a bare one 2. Build early: what "
        "stands by round 4 produces three times.",
    ),
    Lesson(
        "Upgrades",
        _offered("upgrade"),
        "For 1 science, an upgraded building or tunnel makes more in every production. Two "
        "upgraded buildings *of one kind at one city* make extra on top. That is how a few cities "
        "come to give points in every production.",
    ),
    Lesson(
        "Slots with several parts",
        lambda s: s.picker.topic == "do" and s.picker.stop(),
        "Take the parts in any order, and leave out what you don't want: {*d*|*Done*} says that "
        "you are done. {*u*|*Undo*} takes back a slip.",
    ),
    Lesson(
        "Where the points come from",
        lambda s: _choosing(s) and s.view.turns_left[s.shown] < 3,
        "{Under your sea floor are your resources.|Your resources lie above your hand, and your "
        "sea floor has the rest.} *Yield* is what you would produce now. Beside it is your score "
        "if the game ended now, which {*e*|the menu's *Scores*} explains. A good plan for the "
        "first four rounds: gather steelplast, build *two more cities*, link them, and give each "
        "a farm.",
    ),
    Lesson(
        "Plan for a metropolis",
        lambda s: _choosing(s) and s.view.turns_left[s.shown] < 2,
        "The three {*M*|*metropolis*} tiles reward you once tunnels reach them: the blue ones at "
        "once or in every production, the brown one at the end. They are far away, so *build "
        "towards one from the start*, and the same tunnels will serve your cities too. {Press "
        "*i* and move onto|Pick} one to read it and see the shortest route.",
    ),
    Lesson(
        "Rounds",
        lambda s: _choosing(s) and s.view.round >= 2,
        "After three turns each, the slots are free again. The {circles|marks} at the top are "
        "the ten rounds, and each {│|gap} is a *production*. Whoever *advanced* furthest on the "
        "Federation track starts the next round, and so gets the best slot. {*p*|*Players*} "
        "shows the track and everyone's figures, and {*,*|*Recap*} steps through the others' "
        "last turns.",
    ),
    Lesson(
        "Cities must eat",
        lambda s: _choosing(s) and s.view.round >= 2 and s.view.turns_left[s.shown] < 3,
        "After rounds 4, 7 and 10, each connected city *eats 1 kelp*, and an unfed one costs 3 "
        "points. Kelp that you gain feeds a city once, but a *farm* feeds it every time. So build "
        "about one farm for each city, before round 4 ends.",
    ),
    Lesson(
        "Too many cards",
        _asked("discard", from_round=2),
        "You start each turn with three cards at most. To save time, mark the ones to discard{ "
        "with their numbers|} while the others play.",
    ),
    Lesson(
        "Action cards",
        _offered("use"),
        "An *action card*{ ↻|} lies in front of you, and works once in each era, when a slot "
        "says so. You began with one, the Personal Assistant. {*c*|*Cards*} shows all that you "
        "have claimed.",
    ),
    Lesson(
        "Specials",
        _offered("special"),
        "A *Special* is a strong card that goes into your hand. It costs credits later, when you "
        "play it on its colour. Those that cost 3 score at the end.",
    ),
    Lesson(
        "Cards that last",
        lambda s: _holding("permanent")(s) or _holding("production")(s),
        "You have claimed a card that stays: *permanent* ones{ ∞|} work all the time, and "
        "*production* ones{ ⌂|} pay at the end of each era. They are worth most early.",
    ),
    Lesson(
        "Biomatter",
        _asked("pay"),
        "When you build, *biomatter* can stand in for kelp or steelplast. It is rare, and "
        "symbiotic cities need it, so the usual payment is offered first.",
    ),
    Lesson(
        "Your cities will go hungry",
        lambda s: _choosing(s) and any(item.hunger for item in s.player.forecast),
        "After each production, every connected city eats 1 kelp. You would be short, and each "
        "unfed city *costs 3 points*. Gain kelp, or build a farm at a connected city.",
    ),
    Lesson(
        "Production is near",
        lambda s: _choosing(s) and s.view.round == s.view.era_ends[0],
        "When this round ends, all that is *connected* produces, and then your cities eat. A "
        "city {drawn as ░░░|that is dark} is not connected, and does nothing. Now is the time to "
        "link it.",
    ),
    Lesson(
        "A new era",
        lambda s: _choosing(s) and s.view.era == 2,
        "A new era brings stronger cards, and your action cards work again. Two productions are "
        "left, so buildings still pay. Now is the time to read your *brown metropolis* and the "
        "*Specials* that cost 3{ (*s*)|}: they score at the end, and say what is worth building.",
    ),
    Lesson(
        "The last era",
        lambda s: _choosing(s) and s.view.era == 3,
        "At the end each connected city scores *2, 3, 4 or 6* for none, one, two or three kinds "
        "of building. Resources are worth only 1 point for 4, so spend them. Afterwards, {*v* "
        "reviews|*Review* goes through} your play.",
    ),
)
