"""Draws a project, its policy and its defects, then writes reports about them."""
