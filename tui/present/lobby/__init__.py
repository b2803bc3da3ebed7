"""The presenters of the hall, a lobby and a table's set-up."""
