import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_sign_up_policy"),
        ("boards", "0013_item_duplicates"),
        ("episodes", "0006_tokens_move_to_accounts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ChangePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("label", models.TextField(help_text="The model that the rows belong to.")),
                ("rows", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lease_ends", models.DateTimeField(blank=True, null=True)),
                ("claims", models.PositiveIntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("plan", "Plan"),
                            ("preview", "Preview"),
                            ("pack", "Pack"),
                            ("scenario", "Scenario"),
                        ],
                        max_length=10,
                    ),
                ),
                ("arguments", models.JSONField(default=dict)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("finished", models.DateTimeField(null=True)),
                ("failure", models.JSONField(help_text="The error's code, message and field.", null=True)),
            ],
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("statement", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="UploadPart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="board",
            name="board_name_is_unique",
        ),
        migrations.AddField(
            model_name="board",
            name="is_hidden",
            field=models.BooleanField(
                default=False, help_text="It is still being made, or is being deleted."
            ),
        ),
        migrations.AddField(
            model_name="board",
            name="large_writes",
            field=models.PositiveIntegerField(
                default=0, help_text="Raised as a change in many transactions begins, and again as it ends."
            ),
        ),
        migrations.AddField(
            model_name="proposal",
            name="applied",
            field=models.TextField(blank=True, help_text="A digest of the last request to apply some of it."),
        ),
        migrations.AlterField(
            model_name="upload",
            name="state",
            field=models.CharField(
                choices=[
                    ("hidden", "Hidden"),
                    ("preview", "Preview"),
                    ("queued", "Queued"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                ],
                default="preview",
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_hidden", False)),
                fields=("workspace", "name"),
                name="board_name_is_unique",
            ),
        ),
        migrations.AddField(
            model_name="changepart",
            name="board",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="change_parts", to="boards.board"
            ),
        ),
        migrations.AddField(
            model_name="changepart",
            name="change",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="parts",
                to="boards.change",
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="board",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="boards.board"
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="owner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="job",
            name="upload",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="boards.upload",
            ),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="board",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="journal", to="boards.board"
            ),
        ),
        migrations.AddField(
            model_name="uploadpart",
            name="upload",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="boards.upload"
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("finished", None)), fields=["kind", "created"], name="jobs_to_do"
            ),
        ),
    ]
