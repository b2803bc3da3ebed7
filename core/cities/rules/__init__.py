"""All that changes a state or lists its moves."""
