"""What every game's presenter builds on."""
