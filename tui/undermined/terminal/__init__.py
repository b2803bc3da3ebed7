"""Draws the table of Undermined in a terminal."""
