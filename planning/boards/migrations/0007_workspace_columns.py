"""The first of three steps. PostgreSQL cannot alter a table in the transaction that has filled it."""

from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_workspaces"), ("boards", "0006_first_release_readings")]

    operations = [
        migrations.RemoveConstraint("board", "board_name_is_unique"),
        migrations.AlterField(
            "board",
            "owner",
            models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="boards"),
        ),
        migrations.AddField(
            "board",
            "workspace",
            models.ForeignKey("accounts.workspace", models.CASCADE, null=True, related_name="boards"),
        ),
        migrations.AddField(
            "upload",
            "workspace",
            models.ForeignKey("accounts.workspace", models.CASCADE, null=True, related_name="uploads"),
        ),
    ]
