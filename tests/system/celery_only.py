"""`manage.py`, but the web process never sweeps: whatever falls due is left to Celery."""

from unittest.mock import patch

import django

from config.command import main

django.setup()
with patch("config.running.heartbeat.sweep"):
    main()
