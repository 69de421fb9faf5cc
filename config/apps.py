from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Tasks are queued on the default Celery app, which this module sets.
        import_module("config.celery")
