"""Trains a game's network by self-play. Only fitting needs JAX, and playing needs none of it."""
