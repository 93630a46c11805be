"""Keeps an upload's file in the database, in parts that are each quick to write."""

import zlib

from planning.boards.models import Upload, UploadPart
from planning.boards.writing.pieces import delete_rows, insert_rows
from sprintboard.web.errors import Conflict

PART_BYTES = 128 * 1024


def store_file(upload: Upload, content: bytes) -> None:
    packed = zlib.compress(content, level=1)
    starts = range(0, len(packed), PART_BYTES)
    insert_rows((UploadPart(upload=upload, content=packed[at : at + PART_BYTES]) for at in starts), size=1)


def load_file(upload: Upload) -> bytes:
    try:
        return zlib.decompress(b"".join(upload.parts.order_by("pk").values_list("content", flat=True)))
    except zlib.error:
        raise Conflict("This import has ended or been discarded, so its file is gone.") from None


def is_short(upload: Upload, most_bytes: int) -> bool:
    """Whether the file is no longer than this, found without unpacking it all."""
    parts = list(upload.parts.order_by("pk").values_list("content", flat=True)[:2])
    return (
        len(parts) < 2 and len(zlib.decompressobj().decompress(b"".join(parts), most_bytes + 1)) <= most_bytes
    )


def drop_used_files() -> None:
    """Those of all imports that have ended, and so also any that a killed worker left."""
    delete_rows(UploadPart.objects.filter(upload__state__in=(Upload.State.DONE, Upload.State.FAILED)), size=1)


def delete_upload(upload: Upload) -> None:
    """An import that is under way stores nothing."""
    Upload.objects.filter(pk=upload.pk).update(state=Upload.State.HIDDEN)
    delete_rows(upload.parts.all(), size=1)
    Upload.objects.filter(pk=upload.pk).delete()
