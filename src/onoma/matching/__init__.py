"""Matching Khmer and Chinese names against a list in Latin letters."""
