"""All that a club stores: one SQLite database, and the services that its notices go to."""
