"""Each board gets a row for its sprint, and its history gains authors."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_sprints(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for board in apps.get_model("boards", "Board").objects.select_related("workspace__home_of"):
        board.sprints.create(name=board.sprint[:500])
        # Until now a board had one user, so every change to it was theirs.
        if user := board.workspace.home_of:
            board.changes.update(author=user, author_name=user.username)
            board.changes.filter(undone=True).update(undone_by=user, undone_by_name=user.username)
        board.changes.filter(undone=True).update(can_redo=True)


class Migration(migrations.Migration):
    dependencies = [("boards", "0010_sprints_and_stories")]

    operations = [migrations.RunPython(add_sprints)]
