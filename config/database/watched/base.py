from typing import Any

import psycopg
from django.db.backends.postgresql import base

from config.database.watched.watchdog import watchdog


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if watchdog.finds_server_frozen:
            raise psycopg.OperationalError("the server does not answer")
        connection = super().get_new_connection(conn_params)
        watchdog.watch(connection, conn_params)
        return connection
