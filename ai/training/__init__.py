"""Trains a game's network by self-play. Only `learner` needs JAX, and playing needs none of it."""
