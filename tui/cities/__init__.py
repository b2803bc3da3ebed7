"""Underwater Cities for a player: its presenter, and its drawing."""
