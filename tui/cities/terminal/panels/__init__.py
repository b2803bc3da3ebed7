"""Draws the parts of the table. `layout` says where they go."""
