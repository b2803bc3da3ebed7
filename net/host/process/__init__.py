"""Puts a host together, as a command or as the app's child."""
