from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0017_groups_and_tournaments")]

    operations = [
        migrations.AlterModelTable("SchoolClass", "games_schoolclass"),
        migrations.RenameModel("SchoolClass", "Group"),
    ]
