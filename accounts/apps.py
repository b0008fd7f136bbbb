from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import get_language, gettext, override

from common.errors import translate_with


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from audit import triggers

        translate_with(gettext, lambda: override(get_language()))
        # SQLite's table rebuilds drop triggers silently, so they live outside the migrations.
        pre_migrate.connect(triggers.remove, sender=self)
        post_migrate.connect(triggers.install, sender=self)
