from django.db import migrations


class Migration(migrations.Migration):
    """Two models get plainer names. Their tables stay where they are."""

    dependencies = [("games", "0009_unranked_seats")]

    operations = [
        migrations.AlterModelTable("Deed", "games_deed"),
        migrations.RenameModel("Deed", "LogEntry"),
        migrations.AlterModelTable("Pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "Heartbeat"),
    ]
