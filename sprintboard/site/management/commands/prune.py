from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.utils import timezone

from sprintboard.errors import InvalidInput, shorten
from sprintboard.site.management import base
from sprintboard.site.pruning import prune, prune_user
from sprintboard.site.startup import prepare_database

MAX_DAYS = 36_500


class Command(base.Command):
    help = "Deletes guests' old episodes, and whatever else is left over. Users' work stays, but see --user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=base.positive, default=30, help="keep this many; default: 30")
        parser.add_argument("--user", help="also delete this user's old unranked episodes and finished runs")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        before = timezone.now() - timedelta(days=min(options["days"], MAX_DAYS))
        deleted: dict[str, int] = {}
        if options["user"]:
            user = User.objects.filter(username=options["user"]).first()
            if user is None:
                raise InvalidInput(f"There is no user '{shorten(options['user'])}'.")
            deleted |= prune_user(user, before)
        for name, count in (deleted | prune(before)).items():
            self.stdout.write(f"{name} deleted: {count:,}")
