from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0025_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="pencil_marks",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
