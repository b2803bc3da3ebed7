"""What every game's presenter builds on, and the presenters of the hall and the lobby."""
