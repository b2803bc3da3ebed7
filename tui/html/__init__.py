"""What every game's drawing in HTML builds on. It knows nothing of sockets."""
