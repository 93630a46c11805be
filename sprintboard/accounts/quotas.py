"""How much anyone may store or leave open. The operator changes these with SPRINTBOARD_LIMITS.

A limit refuses only what would add to a count. What is already above it stays.
"""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured

from sprintboard.web.errors import Conflict


@dataclass(frozen=True, slots=True)
class Quota:
    name: str
    default: int
    rule: str
    """A sentence, with a place for the number."""
    remedy: str

    @property
    def most(self) -> int:
        return int(settings.LIMITS.get(self.name, self.default))

    def require_room(self, used: int, adding: int = 1) -> None:
        if adding > 0 and used + adding > self.most:
            rule = self.rule.format(f"{self.most:,}")
            raise Conflict(
                f"{rule}, and this would make {used + adding:,} (the limit '{self.name}'). {self.remedy}"
            )


_PRUNE = "Ask the operator to prune your old ones, or to raise the limit."

OPEN_RUNS = Quota("open_runs", 100, "You may have {} unfinished runs", "Finish or cancel one first.")
GUEST_RUNS = Quota(
    "guest_runs", 1_000, "Guests may have {} unfinished runs between them", "Wait, or sign in."
)
QUEUED_EPISODES = Quota(
    "queued_episodes",
    200_000,
    "Your runs may have {} episodes waiting",
    "Ask for fewer, or finish or cancel a run first.",
)
RUNS = Quota("runs", 20_000, "You may keep {} runs", _PRUNE)
RUN_EPISODES = Quota("run_episodes", 2_000_000, "Your runs may hold {} episodes, played or not", _PRUNE)
EPISODES = Quota("episodes", 5_000_000, "You may keep {} episodes outside runs", _PRUNE)

TOKENS = Quota("tokens", 500, "You may have {} tokens", "Revoke one first.")
WORKSPACES = Quota("workspaces", 100, "You may own {} workspaces", "Delete or leave one first.")
PEOPLE = Quota("people", 1_000, "A workspace may have {} people, with those invited", "Remove someone first.")
INVITATIONS = Quota("invitations", 100, "A workspace may have {} unused invitations", "Withdraw some first.")

BOARDS = Quota("boards", 200, "A workspace may have {} boards", "Delete or move one first.")
ITEMS = Quota("items", 1_000_000, "A workspace's boards may hold {} items", "Delete or move a board first.")
PACKS = Quota("packs", 1_000, "A workspace may keep {} packs", "Ask the operator to prune the unused ones.")
IMPORTS = Quota("imports", 50_000, "You may keep the records of {} imports", _PRUNE)
WAITING_IMPORTS = Quota(
    "waiting_imports", 50, "You may have {} imports waiting", "Let one end, or discard it."
)
LINKS = Quota(
    "links", 500_000, "A board may have {} links", "Import fewer, or remove those that the file lacks."
)
SPRINTS = Quota("sprints", 5_000, "A board may have {} closed sprints", "Go on with a new board.")
PROPOSALS = Quota(
    "proposals", 50_000, "A board may keep {} proposals", "Ask the operator to raise the limit."
)
OPEN_PROPOSALS = Quota(
    "open_proposals", 20, "A board may have {} open proposals", "Withdraw one, or wait for a review."
)

QUOTAS = {quota.name: quota for quota in list(globals().values()) if isinstance(quota, Quota)}


def lock_counts_of(user: User) -> None:
    """Until the transaction ends, so that two requests cannot both take the user's last place."""
    # With `no_key`, rows that refer to the user can still be written.
    User.objects.select_for_update(no_key=True).filter(pk=user.pk).first()


def check_setting() -> None:
    for name, value in settings.LIMITS.items():
        if name not in QUOTAS or not str(value).strip().isdecimal():
            raise ImproperlyConfigured(
                f"SPRINTBOARD_LIMITS has '{name}={value}'. Write NAME=NUMBER, with commas between them. "
                f"The names are: {', '.join(QUOTAS)}."
            )
