"""Facts about written Chinese."""
