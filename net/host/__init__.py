"""The process that owns the games."""
