"""How the bots bargain, and what they remember of each other."""
