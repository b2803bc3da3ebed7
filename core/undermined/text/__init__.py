"""The game's English: card texts, log lines and reasons."""
