"""The Khmer paper's alignment and learners, and their cross-validation."""
