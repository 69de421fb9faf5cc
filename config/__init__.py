"""The site as a whole: settings, URLs, and the wiring of the web server and of Celery."""
