from django import template

from methods.levels import grade_labels, plan_labels, script_text

register = template.Library()
register.simple_tag(grade_labels.shortfall)
register.filter(grade_labels.sensitivity)
register.filter(grade_labels.text_task)
register.filter("metric", lambda task: grade_labels.METRICS[task])
register.filter("missing", lambda grade, level: grade.missing(level))
register.simple_tag(plan_labels.scenario)
register.filter(plan_labels.swap)
register.filter("script_yaml", script_text.write)
