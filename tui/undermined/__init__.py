"""Undermined! Pairadice City for a player: its presenter, and its drawing."""
