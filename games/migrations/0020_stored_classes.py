from itertools import groupby

from django.apps.registry import Apps
from django.db import migrations


def keep_last_deals(apps: Apps, schema_editor: object) -> None:
    """The tables to which a class was last dealt become a lesson, with a round for each game in turn."""
    Match, Seat = apps.get_model("games", "Match"), apps.get_model("games", "Seat")
    for group in apps.get_model("games", "Group").objects.filter(pupils__table__isnull=False).distinct():
        dealt = Match.objects.filter(pk__in=group.pupils.values("table")).order_by("created_at")
        deals = [list(matches) for _game, matches in groupby(dealt, key=lambda match: match.game)]
        lesson = group.tournaments.create(
            format="lesson",
            status="playing",
            games=[matches[0].game for matches in deals],
            planned_rounds=len(deals),
            starts_rounds=False,
            created_at=deals[0][0].created_at,
        )
        for number, matches in enumerate(deals, 1):
            ends = [match.ended_at for match in matches]
            round = lesson.rounds.create(
                number=number,
                game=matches[0].game,
                begun_at=matches[0].created_at,
                ended_at=max(ends) if all(ends) else None,
            )
            for table, match in enumerate(matches, 1):
                users = list(group.pupils.filter(table=match).values_list("user", flat=True))
                seated = dict(
                    Seat.objects.filter(match=match, user__in=users).values_list("user", "position")
                )
                # Whoever has lost their seat is placed at one that went to somebody else.
                lost = [position for position in range(match.size) if position not in seated.values()]
                for user in users:
                    round.places.create(
                        entry=lesson.entries.create(user_id=user),
                        table=table,
                        position=seated[user] if user in seated else lost.pop(0),
                        match=match,
                    )


def bring_back_accounts(apps: Apps, schema_editor: object) -> None:
    """A pupil who made an account used to drop out of their class."""
    grown = apps.get_model("games", "Pupil").objects.filter(user__is_guest=False)
    for pupil in grown:
        pupil.school_class.memberships.get_or_create(user_id=pupil.user_id)
    grown.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0019_seasons")]

    operations = [
        migrations.RunPython(keep_last_deals, migrations.RunPython.noop),
        migrations.RunPython(bring_back_accounts, migrations.RunPython.noop),
    ]
