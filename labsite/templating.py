"""Django's templates, but a page's data is freed as soon as the page is rendered."""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django as backend
from django.template.context import make_context
from django.utils.safestring import SafeString


class Templates(backend.DjangoTemplates):
    def get_template(self, template_name: str) -> "_Template":
        return _Template(self.engine.get_template(template_name), self)


class _Template(backend.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        layers = make_context(context, request)
        try:
            return self.template.render(layers)
        finally:
            # A context and its layers refer to each other. Left to the cycle collector, whole
            # grades would pile up, and clearing them away would stall every few requests.
            layers.dicts.clear()
