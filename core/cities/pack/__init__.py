"""The pydantic models of the game's content pack."""
