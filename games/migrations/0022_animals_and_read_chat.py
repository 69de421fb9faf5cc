from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_old_chat_as_read(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody knows what was seen before, and years of old lines must not all look new."""
    database = schema_editor.connection.alias
    lines = apps.get_model("games", "ChatLine").objects.using(database)
    last = lines.filter(match=models.OuterRef("match")).order_by("-pk").values("pk")[:1]
    seats = apps.get_model("games", "Seat").objects.using(database)
    seats.filter(match__in=lines.values("match")).update(chat_read=models.Subquery(last))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_push"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="animal",
            field=models.CharField(blank=True, db_default="", default="", max_length=10),
        ),
        migrations.AddField(
            model_name="seat",
            name="chat_read",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(count_old_chat_as_read, migrations.RunPython.noop),
    ]
