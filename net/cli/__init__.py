"""The arguments that all commands share, and `uc-host`."""
