"""The romanizer's run time: dictionary, then model, then rules."""
