"""The play loop and the players that are not tied to one game."""
