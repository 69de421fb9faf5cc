from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0012_logged_backups")]

    operations = [
        migrations.AddField(model_name="notice", name="mail_key", field=models.UUIDField(null=True)),
    ]
