"""Scripted product players: the honest team, and the exploits that the grader must resist."""
