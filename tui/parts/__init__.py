"""The types in which a presenter describes what is to be drawn."""
