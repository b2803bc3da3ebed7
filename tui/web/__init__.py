"""The gateway: one process that serves pages to browsers, with a client of the host for each."""
