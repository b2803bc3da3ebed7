"""Hints, lessons, the rulebook and the review."""
