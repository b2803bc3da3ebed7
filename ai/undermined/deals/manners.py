"""What a bot won't do, whatever its search would make of it: its manners and its character."""

from typing import Final

from ai.undermined.deals import promises
from ai.undermined.features.cards import is_hostile
from ai.undermined.value import Outlook
from ai.undermined.viewpoint import Viewpoint
from core.undermined.model.moves import PASS, Verb, decode, encode
from core.undermined.model.state import State
from core.undermined.model.terms import Aim, Deal, Pledge, Stage
from core.undermined.rules import deals
from core.undermined.rules import promises as ledger

NEAR_THE_WIN: Final = 4  # points from the target
_AS_GOOD_AS_WON: Final = 0.8  # no price buys help that leaves the miner with such a chance
_MOST_PROPOSALS: Final = 5  # that one player gets in a game, from all the bots together
_PROPOSALS_DUE: Final = (3, 5)  # the rounds in which a player should have had one, and two
_PRICES: Final = 5  # that it chooses from for its help; a higher one would be an insult
_SHARES: Final = (3, 4)  # dollars that it may ask to be promised for its help
# These are dollars that a move must be worth, since the bot's own values are rough.
_FOR_A_DEAL: Final = 0.3
_FOR_AN_ITEM: Final = 0.4  # in another's proposal, where it may be picked to fool the bot
_FOR_A_FAVOUR: Final = -1.0  # to someone whom it is fond of


def shuns(view: Viewpoint, other: int) -> bool:
    unforgiving = view.style.shuns or other in view.memory.betrayed_by
    return unforgiving and view.memory.has_grudge(other)


def with_and_without(state: State, view: Viewpoint, offer: Deal) -> list[float]:
    """The miner's chance of winning with this help, and with none."""
    outlook, rock = Outlook(state, view), view.possible_rocks(state)[0]
    attempts = [outlook.attempt(state.tool, hires, rock) for hires in [(offer,), ()]]
    return [chances[state.active] for chances in outlook.judged(attempts)]


def troubles_for_help(state: State, view: Viewpoint) -> bool:
    """Only if help would be worth its lowest price, or is owed."""
    owed = any(p.what is Pledge.HELP and p.to == state.active for p in state.promises)
    price = 0 if owed else max(1, promises.least_price_of_help(state))
    offer = Deal(min(state.seats()[1:], key=state.points), price, help=True)
    helped, alone = with_and_without(state, view, offer)
    return helped > alone and (owed or price <= state.miner().dollars or not state.miner().broken)


def would_help(state: State, view: Viewpoint) -> bool:
    helped = with_and_without(state, view, Deal(view.seat, help=True))[0]
    return not shuns(view, state.active) and helped <= _AS_GOOD_AS_WON


def prices_of_help(state: State, view: Viewpoint, moves: list[int]) -> list[int]:
    """Credit is for a poor miner who owes nothing, unless the bot likes to lend."""
    miner, free = state.active, encode(Verb.HELP)
    if ledger.find(state, Pledge.HELP, view.seat, miner):
        return [free if promises.keeps_its_word(state, view) else PASS]
    if not would_help(state, view):
        return [PASS]
    least = max(promises.least_price_of_help(state), round(1 + view.style.greed))
    prices = [encode(Verb.DOLLARS, miner, least + more) for more in range(_PRICES)]
    asked = [move for move in prices if move in moves]
    asked += [free] if view.memory.is_fond_of(miner) and not state.miner().broken else []
    owing = any(p.by == miner for p in state.promises) or any(o.promises for o in state.offers)
    lending = state.miner().dollars < _SHARES[0] or view.style.lends
    if lending and not owing and promises.trust(state, view, miner):
        asked += [encode(Verb.OWE_HELP, miner), *[encode(Verb.SHARE, miner, n) for n in _SHARES]]
    return [PASS, *asked]


def reluctance(state: State, view: Viewpoint, answer: int) -> float:
    """The dollars that a price for help, or accepting a deal, must be worth."""
    if answer == PASS or not view.has_manners:
        return 0.0
    if (deal := state.stack[-1].deal) is not None:
        return 0.0 if is_a_present(state, deal, view.seat) else margin(state, view, deal, True)
    return _FOR_A_FAVOUR if answer == encode(Verb.HELP) else 0.0


def is_a_present(state: State, deal: Deal, seat: int) -> bool:
    """Whether the seat gives nothing in it."""
    pays = deal.dollars < 0 if seat == deal.other else deal.dollars > 0
    gives = any(card in state.players[seat].items for card in deal.items)
    return not (pays or gives or deal.help or deal.promises)


def margin(state: State, view: Viewpoint, deal: Deal, is_an_answer: bool) -> float:
    """Whoever has been left out is offered any deal that costs the bot nothing."""
    if not is_an_answer and is_left_out(state, view, deal.other):
        return 0.0
    suspect = len(deal.items) if is_an_answer and deal.items not in view.memory.offered else 0
    is_a_liar = state.players[deals.partner_of(state, deal, view.seat)].broken > 0
    return _FOR_A_DEAL + view.style.greed + float(is_a_liar) + _FOR_AN_ITEM * suspect


def is_left_out(state: State, view: Viewpoint, other: int) -> bool:
    rounds = (state.turn - 1) // len(state.players) + 1
    return view.memory.proposals[other] < len([due for due in _PROPOSALS_DUE if due <= rounds])


def may_trouble(state: State, view: Viewpoint, other: int) -> bool:
    """It proposes as its turn opens, after the first round. Nobody is troubled twice in a round."""
    memory, players = view.memory, len(state.players)
    opening = state.stage is Stage.RESPITE and not state.played and state.turn > players
    rested = not memory.proposals[other] or state.turn - memory.last_proposal[other] >= players
    wanted = memory.proposals[other] < _MOST_PROPOSALS and other not in state.proposals
    return memory.may_propose and opening and rested and wanted and not shuns(view, other)


def spares_a_liar(state: State, view: Viewpoint, move: int, moves: list[int]) -> bool:
    """Whether an attack could hit a breaker of promises instead. A near win comes first, though."""
    play, event = decode(move), state.components.events[decode(move).card]
    if (
        event.aim not in (Aim.OTHER, Aim.UNHIT)
        or not is_hostile(event)
        or state.players[play.aim].broken
    ):
        return False
    liars = [s for s in state.seats() if state.players[s].broken and view.memory.has_grudge(s)]
    harmless = state.target - state.points(play.aim) > NEAR_THE_WIN
    return harmless and any(encode(Verb.PLAY, play.card, liar) in moves for liar in liars)
