"""The host that owns the games, and the client that talks to it. Only the commands are public."""
