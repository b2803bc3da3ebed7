"""Looking back: the list of finished games, the charts of progress, and the review of a game."""
