"""The styles of play that a bot can have, as numbers."""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Style:
    thrift: float = 0.0  # by what share it overrates its dollars
    daring: float = 0.0  # by what share it overrates explosives and finds, and scorns safety
    greed: float = 0.0  # dollars more that a deal must be worth
    credulity: float = 0.5  # how likely it thinks a stranger to keep a promise
    treachery: float = 0.0  # the share of its own promises that it breaks
    warmth: float = 0.0  # its goodwill to everyone at the start
    gratitude: float = 0.0  # the goodwill that a favour earns
    spite: float = 0.0  # the goodwill that an attack costs
    reticence: float = 0.25  # dollars that it must expect from a proposal, to make it
    shuns: bool = False  # whether any grudge makes it refuse all help and deals
    lends: bool = False  # whether it will take a promise for its help, though the miner has cash
    borrows: bool = False  # whether it pays half of a price with a promise, though it has cash


PLAIN: Final = Style()
STYLES: Final = {
    "": PLAIN,
    "gambler": Style(daring=0.6, thrift=-0.25, credulity=0.7, gratitude=0.3, spite=0.3, lends=True),
    "friend": Style(greed=-0.3, credulity=0.8, warmth=1.5, gratitude=1.0, spite=0.7),
    "miser": Style(thrift=0.15, daring=-0.1, greed=0.7, credulity=0.2, gratitude=0.2, spite=0.4),
    "schemer": Style(
        treachery=0.5, credulity=0.3, warmth=-0.5, spite=0.3, reticence=0.15, borrows=True
    ),
    "trader": Style(greed=-0.2, credulity=0.6, gratitude=0.5, spite=0.2, reticence=0.0, lends=True),
    "feuder": Style(gratitude=0.7, spite=1.5, shuns=True),
    # A weak level's plan. Saving so hard loses most games, so no rival has it.
    "hoarder": Style(thrift=0.9, daring=-0.2, greed=0.7, credulity=0.2, gratitude=0.2, spite=0.4),
}
