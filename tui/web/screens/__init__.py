"""What a page shows: each screen follows a presenter, takes taps, and fills a template."""
