"""Scripted grooming players: the honest ones, and the exploits that the grader must resist."""
