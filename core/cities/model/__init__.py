"""The game's data, without any rule."""
