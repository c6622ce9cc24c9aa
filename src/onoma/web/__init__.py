"""`onoma serve`: a JSON API, and a page for the three jobs. It needs the `web` extra."""
