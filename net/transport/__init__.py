"""Addresses, keys, sockets and discovery."""
