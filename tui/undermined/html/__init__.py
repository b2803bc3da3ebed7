"""Draws Undermined in a browser."""
