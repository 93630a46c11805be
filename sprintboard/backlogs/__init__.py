"""Readers and writers for tracker exports, and duplicate suggestions. No Django here."""
