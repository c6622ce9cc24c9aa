"""The finder's run time: text to characters, windows, features, tags and spans."""
