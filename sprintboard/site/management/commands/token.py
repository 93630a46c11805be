from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from sprintboard.accounts.models import Token
from sprintboard.accounts.tokens import issue_token
from sprintboard.errors import InvalidInput
from sprintboard.site.management import base
from sprintboard.site.startup import prepare_database


class Command(base.Command):
    help = "Prints a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="command line", help="what the token is for")
        parser.add_argument(
            "--scope",
            choices=Token.Scope.values,
            default=Token.Scope.FULL,
            help="'propose' can only read boards and propose changes",
        )
        parser.add_argument("--create", action="store_true", help="create the user, with no password")

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        user = User.objects.filter(username=options["username"]).first()
        if user is None and not options["create"]:
            raise InvalidInput(f"There is no user '{options['username']}'. Add --create to make one.")
        user = user or User.objects.create_user(options["username"])
        self.stdout.write(issue_token(user, options["name"], options["scope"]))
