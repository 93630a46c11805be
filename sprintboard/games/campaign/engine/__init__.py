"""How days pass and what they earn. It knows numbers, and nothing of text or of what a player may see."""
