from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from config.database.postgresql import prefer_fast_compression


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Tasks are queued on the default Celery app, which this module sets.
        import_module("config.celery")
        connection_created.connect(prefer_fast_compression)
