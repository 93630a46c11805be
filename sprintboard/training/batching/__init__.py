"""Runs many token sequences through a network at once, computing each prefix that they share only once."""
