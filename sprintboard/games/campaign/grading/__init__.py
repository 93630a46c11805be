"""The score, and the retrospective that explains it."""
