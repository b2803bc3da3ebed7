"""The inputs of the value network."""
