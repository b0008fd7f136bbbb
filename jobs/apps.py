from django.apps import AppConfig
from django.db.backends.signals import connection_created

from jobs import connections


class JobsConfig(AppConfig):
    name = "jobs"

    def ready(self) -> None:
        connection_created.connect(connections.wait_fairly)
