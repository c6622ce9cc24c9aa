"""The HSB paper's models in PyTorch, their training loop and their export."""
