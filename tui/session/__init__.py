"""Where a screen's game comes from: a host, or a save that is replayed."""
