"""The widgets of forms and menus, as against those that draw a table."""
