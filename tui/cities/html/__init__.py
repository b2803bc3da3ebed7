"""Draws Underwater Cities in a browser."""
