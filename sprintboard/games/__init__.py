"""The rules of every game, and the contract that they share. No Django here."""
