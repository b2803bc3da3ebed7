"""Draws the table of Underwater Cities in a terminal."""
