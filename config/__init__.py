"""The site as a whole: settings, URLs, and the wiring of the web server and of Celery."""

__version__ = "0.2.0"
