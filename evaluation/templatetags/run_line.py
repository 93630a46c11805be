"""Lets any page that shows a run say where it stands in line."""

from django import template

from evaluation.runs.line import place_of

register = template.Library()
register.simple_tag(place_of, name="place_in_line")
