"""Widgets that know no particular game."""
