"""Reading, checking and exporting content packs, for any game."""
