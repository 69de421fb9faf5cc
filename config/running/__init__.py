"""The processes of a site: the web server, Celery beside it, and several of them at once."""
