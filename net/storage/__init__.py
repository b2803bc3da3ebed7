"""The files in the data folder that a host reads and writes."""
