"""Readers of annotated data: sentences with spans, and pairs of names."""
