"""The screens at a host: its list of tables, a lobby, and a table's menu."""
