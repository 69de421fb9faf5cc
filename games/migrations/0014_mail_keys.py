from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0013_when_matches_ended")]

    operations = [
        migrations.AddField(model_name="notice", name="mail_key", field=models.UUIDField(null=True)),
    ]
