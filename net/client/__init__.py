"""The side that joins a host."""
