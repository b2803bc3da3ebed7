"""Carries out the effects of cards, slots and tiles."""
