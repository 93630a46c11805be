"""Readers and writers for tracker exports and spreadsheets."""
