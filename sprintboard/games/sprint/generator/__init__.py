"""Builds a sound sprint, then injects faults, so that a solution always exists."""
