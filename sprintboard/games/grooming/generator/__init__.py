"""Draws a policy, picks reports from the library, and works out each one's answer from its facts."""
