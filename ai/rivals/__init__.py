"""The named rivals, and when they speak."""
