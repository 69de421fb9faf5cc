import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_group"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="group",
            options={},
        ),
        migrations.AddField(
            model_name="group",
            name="last_deal",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="membership",
            name="seen_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="group",
            name="name",
            field=models.CharField(
                error_messages={"unique": "There is already a class or a club with this name."},
                max_length=40,
                unique=True,
                verbose_name="name",
            ),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("give_time", "Give time"),
                    ("move_now", "Have the stand-in move now"),
                    ("close_throw", "Close the throw"),
                    ("remove", "Remove a player"),
                    ("hand_over", "Hand a seat over"),
                    ("cancel", "Cancel the match"),
                    ("end", "End the match as it stands"),
                    ("annul", "Annul the result"),
                    ("warn", "Warn"),
                    ("unwarn", "Take back a warning"),
                    ("mute", "Mute"),
                    ("unmute", "Unmute"),
                    ("rename", "Rename"),
                    ("unrename", "Give the name back"),
                    ("suspend", "Suspend"),
                    ("unsuspend", "End the suspension"),
                    ("ban", "Ban"),
                    ("unban", "Lift the ban"),
                    ("appoint", "Make a moderator"),
                    ("dismiss", "Make an ordinary player"),
                    ("reset_link", "Make a link to reset their password"),
                    ("guest_link", "Make a link to bring them back"),
                    ("hide", "Hide the line"),
                    ("unhide", "Show the line again"),
                    ("close_report", "Close the report"),
                    ("reissue", "Replace a lost card"),
                    ("remove_pupil", "Remove a pupil"),
                    ("delete_class", "Delete the group"),
                    ("remove_member", "Remove a member"),
                    ("name_organiser", "Name an organiser"),
                    ("dismiss_organiser", "Dismiss an organiser"),
                    ("download_backup", "Download the backup"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="games.group"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
                "constraints": [
                    models.UniqueConstraint(fields=("group", "number"), name="one_season_a_number")
                ],
            },
        ),
    ]
