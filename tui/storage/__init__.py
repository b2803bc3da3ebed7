"""The user's own files: settings, history and what the app remembers."""
