"""Keeps packs in the database, so that every web process and worker has them."""

from issues.packs.models import StoredPack
from sprintboard.accounts import quotas
from sprintboard.accounts.models import Workspace
from sprintboard.games.grooming.inbox.pack import pack_digest


def store_pack(content: bytes, workspace: Workspace | None = None) -> str:
    """Stores the pack, unless it is already stored, and gives its digest."""
    row = StoredPack(pack_digest(content), content, workspace=workspace)
    if workspace and not StoredPack.objects.filter(pk=row.pk).exists():
        quotas.PACKS.require_room(workspace.packs.count())
    # Renewing the date keeps `prune` from taking it before whatever it was stored for names it.
    StoredPack.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["stored"], unique_fields=["digest"]
    )
    return row.digest


def stored_pack(digest: str) -> bytes | None:
    content = StoredPack.objects.filter(digest=digest).values_list("content", flat=True).first()
    return None if content is None else bytes(content)
