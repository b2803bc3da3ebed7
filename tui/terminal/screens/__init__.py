"""The screens around a game: home, forms, lobby, help, history and review."""
