"""Facts about written Khmer."""
