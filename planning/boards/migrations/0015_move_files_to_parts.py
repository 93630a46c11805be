from typing import Any

from django.db import migrations


def move_files(apps: Any, schema_editor: Any) -> None:
    """A file that was waiting becomes one part."""
    parts = apps.get_model("boards", "UploadPart").objects
    waiting = apps.get_model("boards", "Upload").objects.filter(state__in=("preview", "queued"))
    for upload in waiting.only("content").iterator(chunk_size=1):
        parts.create(upload_id=upload.pk, content=upload.content)


class Migration(migrations.Migration):
    dependencies = [("boards", "0014_short_writes_and_jobs")]

    operations = [migrations.RunPython(move_files)]
