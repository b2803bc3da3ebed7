"""The commands `uc-play`, `uc-join`, `uc-arena` and `uc-pack`."""
