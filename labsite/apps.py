from importlib import import_module

from django.apps import AppConfig


class LabsiteConfig(AppConfig):
    name = "labsite"

    def ready(self) -> None:
        # Here and not in __init__, which every `gradelab` command pays for.
        import_module("labsite.celery")
        import_module("labsite.audited").register()
