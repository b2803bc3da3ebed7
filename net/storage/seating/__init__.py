"""A table's set-up and its seats, which a save holds beside the game."""
