"""Text that people read or type, whatever the game."""
