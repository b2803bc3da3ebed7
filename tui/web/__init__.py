"""Serves the app to browsers on the LAN: a gateway, and a process of the app for each guest."""
