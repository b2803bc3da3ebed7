"""What every game's table builds on."""
