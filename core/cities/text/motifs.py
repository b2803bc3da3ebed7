"""What a picture of a card should show. It follows from the card's data, so packs get one too."""

from typing import Final

from core.cities.model import effects
from core.cities.model.components import Card
from core.cities.model.effects import Effect
from core.cities.model.terms import Good, Piece

_PIECES: Final = ("city", "city", "tunnel", "farm", "plant", "lab")
_COUNTED: Final = ("city", "metropolis", "tunnel", "farm", "plant", "lab")
_KINDS: Final[dict[type[Effect], str]] = {
    effects.Trade: "trade",
    effects.Replace: "trade",
    effects.MakeSymbiotic: "city",
    effects.TakeMetropolis: "metropolis",
    effects.Upgrade: "upgrade",
    effects.TakeSpecial: "cards",
    effects.Borrow: "submarine",
}


def card_motif(card: Card) -> str:
    if card.ability.hand:
        return "cards"
    return _of_pieces(card.ability.pieces) if card.ability.pieces else _of_effect(card.effect)


def effect_motifs(effect: Effect) -> list[str]:
    """One for each kind of part, for a slot."""
    if not effect.inside():
        return [_of_effect(effect)]
    return list(dict.fromkeys(each for part in effect.inside() for each in effect_motifs(part)))


def _of_pieces(pieces: tuple[Piece, ...]) -> str:
    motifs = {_PIECES[piece] for piece in pieces}
    return motifs.pop() if len(motifs) == 1 else "crane"


def _of_effect(effect: Effect) -> str:
    while effect.inside():
        effect = effect.inside()[0]
    if isinstance(effect, effects.Build):
        return _of_pieces(effect.pieces)
    if not isinstance(effect, effects.Gain):
        return _KINDS.get(type(effect), "diver")
    for motif in _COUNTED:
        if motif in (effect.per or ""):
            return motif
    if any(effect.goods):
        return max(Good, key=effect.goods.__getitem__).name.lower()
    return "track" if effect.steps else "cards"
