from django import template

from methods.levels import plan_labels, script_text

register = template.Library()
register.simple_tag(plan_labels.scenario)
register.filter(plan_labels.swap)
register.filter("script_yaml", script_text.write)
