"""Django's PostgreSQL backend, with a watchdog for a server that has frozen."""
