"""The screens around a game, and the base of every game's table."""
