"""Stored scenarios and episodes, the one service that plays them, and every way in to it."""
