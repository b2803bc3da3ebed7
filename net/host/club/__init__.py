"""What a club's host has besides a plain one. Its data is in `net.storage.club`."""
