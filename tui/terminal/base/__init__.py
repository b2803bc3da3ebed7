"""What every screen builds on: the base classes, navigation and themes."""
