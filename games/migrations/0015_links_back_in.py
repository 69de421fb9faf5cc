from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_mail_keys"),
    ]

    operations = [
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
                    ("delete_class", "Delete the class"),
                    ("download_backup", "Download the backup"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
    ]
