"""Training. It needs the `train` extra, and nothing below it imports it."""
