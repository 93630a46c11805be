"""The evidence that the score means something: exploits, the fit to real teams, and each mechanic's worth."""
