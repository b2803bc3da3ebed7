"""What every game's drawing in a terminal builds on, and the screens around a game."""
