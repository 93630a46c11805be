"""Each user's boards and imports move to a workspace of their own."""

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def move_to_workspaces(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model(settings.AUTH_USER_MODEL).objects
    workspaces = apps.get_model("accounts", "Workspace").objects
    boards, uploads = apps.get_model("boards", "Board").objects, apps.get_model("boards", "Upload").objects
    for user in users.filter(Q(pk__in=boards.values("owner")) | Q(pk__in=uploads.values("owner"))):
        workspace = workspaces.create(name=user.username, home_of=user)
        workspace.memberships.create(user=user, role="owner")
        boards.filter(owner=user).update(workspace=workspace)
        uploads.filter(owner=user).update(workspace=workspace)


class Migration(migrations.Migration):
    dependencies = [("boards", "0007_workspace_columns")]

    # It cannot be reversed: a shared board has no one owner to go back to.
    operations = [migrations.RunPython(move_to_workspaces)]
