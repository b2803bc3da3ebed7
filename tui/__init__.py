"""The Textual app. It draws views and sends choices, and holds no rule."""
