from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_guest_browsers_and_lent_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="animal",
            field=models.CharField(
                blank=True,
                choices=[
                    ("fox", "Fox"),
                    ("frog", "Frog"),
                    ("rabbit", "Rabbit"),
                    ("panda", "Panda"),
                    ("pig", "Pig"),
                    ("bear", "Bear"),
                    ("cat", "Cat"),
                    ("owl", "Owl"),
                ],
                db_default="",
                default="",
                max_length=10,
            ),
        ),
    ]
