from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models.functions import Coalesce


def date_by_the_step_that_ended_it(apps: Apps, schema_editor: object) -> None:
    """A table that never started has no steps, and nothing has touched it since it ended."""
    steps = apps.get_model("games", "Move").objects.filter(match=models.OuterRef("pk"), kind="table")
    ended = steps.filter(events__0__type="table.ended").values("made_at")[:1]
    over = apps.get_model("games", "Match").objects.filter(status__in=("finished", "abandoned", "cancelled"))
    over.update(ended_at=Coalesce(models.Subquery(ended), "touched_at"))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_logged_backups"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="ended_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunPython(date_by_the_step_that_ended_it, migrations.RunPython.noop),
    ]
