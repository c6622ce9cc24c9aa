"""Entity F1, and the measures of a spelling."""
