"""Production, feeding and final scoring."""
