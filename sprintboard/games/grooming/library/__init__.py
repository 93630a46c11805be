"""Whole issue reports in free prose, each labelled with its facts. One YAML file holds one project."""
