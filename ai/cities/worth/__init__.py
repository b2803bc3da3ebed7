"""What goods, sites, effects and cards are roughly worth."""
