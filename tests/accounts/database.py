from django.contrib.sessions.models import Session
from django.db import connection


def everything_stored():
    """Every row of every table as one text, with the sessions unpacked."""
    rows = [session.get_decoded() for session in Session.objects.all()]
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            rows += cursor.execute(f'SELECT * FROM "{table}"').fetchall()
    return repr(rows)
