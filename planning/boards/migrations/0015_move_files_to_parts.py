from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def move_files(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A file that was waiting becomes one part."""
    parts = apps.get_model("boards", "UploadPart").objects
    waiting = apps.get_model("boards", "Upload").objects.filter(state__in=("preview", "queued"))
    for upload in waiting.only("content").iterator(chunk_size=1):
        parts.create(upload_id=upload.pk, content=upload.content)


class Migration(migrations.Migration):
    dependencies = [("boards", "0014_short_writes_and_jobs")]

    operations = [migrations.RunPython(move_files)]
