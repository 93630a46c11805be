"""Draws the desks of a brief, then sets a budget and a deadline that a good plan just meets."""
