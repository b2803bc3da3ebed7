"""Holds a player's picks in Underwater Cities, and describes the table."""
