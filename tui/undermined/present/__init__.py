"""Holds a player's picks in Undermined, and describes the table."""
