from django import template

from methods.levels import grade_labels

register = template.Library()
register.simple_tag(grade_labels.shortfall)
register.filter(grade_labels.sensitivity)
register.filter(grade_labels.text_task)
register.filter("metric", lambda task: grade_labels.METRICS[task])
register.filter("missing", lambda grade, level: grade.missing(level))
