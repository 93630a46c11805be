"""Issue grooming: keep, close, ask, deduplicate and prioritise, by the project's own policy."""
