"""What the campaign's templates draw. The board is built from the player's view alone."""
