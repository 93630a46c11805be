"""A forecast's wording, as template filters."""

from django import template

from sprintboard.domain.forecast import wording

register = template.Library()
register.filter(wording.chance)
register.filter(wording.day)
register.filter(wording.about_amount)
register.filter(wording.about_cycle_time)
register.filter(wording.about_dates)
register.filter(wording.about_growth)
register.filter(wording.about_history)
register.filter(wording.about_record)
register.filter(wording.about_sprint)
