from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("boards", "0008_move_to_workspaces")]

    operations = [
        migrations.RemoveField("board", "owner"),
        migrations.AlterField(
            "board",
            "workspace",
            models.ForeignKey("accounts.workspace", models.CASCADE, related_name="boards"),
        ),
        migrations.AlterField(
            "upload",
            "workspace",
            models.ForeignKey("accounts.workspace", models.CASCADE, related_name="uploads"),
        ),
        migrations.AddConstraint(
            "board", models.UniqueConstraint(fields=["workspace", "name"], name="board_name_is_unique")
        ),
    ]
