"""The styles of play that a bot can have, as numbers."""

from typing import Final


class Style:
    def __init__(
        self,
        thrift: float = 0.0,
        daring: float = 0.0,
        greed: float = 0.0,
        credulity: float = 0.5,
        treachery: float = 0.0,
        warmth: float = 0.0,
        gratitude: float = 0.0,
        spite: float = 0.0,
        reticence: float = 0.25,
        shuns: bool = False,
        lends: bool = False,
        borrows: bool = False,
    ) -> None:
        self.thrift = thrift  # by what share it overrates its dollars
        self.daring = daring  # by what share it overrates explosives and finds, and scorns safety
        self.greed = greed  # dollars more that a deal must be worth
        self.credulity = credulity  # how likely it thinks a stranger to keep a promise
        self.treachery = treachery  # the share of its own promises that it breaks
        self.warmth = warmth  # its goodwill to everyone at the start
        self.gratitude = gratitude  # the goodwill that a favour earns
        self.spite = spite  # the goodwill that an attack costs
        self.reticence = reticence  # dollars that it must expect from a proposal, to make it
        self.shuns = shuns  # whether it refuses all help and deals while it holds a grudge
        self.lends = lends  # whether it will take a promise for its help, though the miner has cash
        self.borrows = borrows  # whether it pays half of a price with a promise, though it has cash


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
