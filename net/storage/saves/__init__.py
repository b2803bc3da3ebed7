"""Saves and reviews: writing, listing and reading them."""
