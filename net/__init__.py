"""The host that owns a game, and the client that talks to it. The commands are its public face."""
