"""What a club's member sees: their games, their account and the record, and more at a table."""
