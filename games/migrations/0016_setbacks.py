from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0015_links_back_in")]

    operations = [
        migrations.AddField(model, "last_setback", models.PositiveBigIntegerField(db_default=0, default=0))
        for model in ("heartbeat", "match")
    ]
