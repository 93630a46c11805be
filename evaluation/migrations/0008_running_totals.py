"""The new tables are filled when migrating ends, by `evaluation.ranking.upkeep`, with their triggers."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def mark_outside_episodes(apps: Any, schema_editor: Any) -> None:
    apps.get_model("episodes", "Episode").objects.filter(job__run__agent__kind="outside").update(outside=True)


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0007_model_error_counts"),
        ("episodes", "0008_outside_episodes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="run",
            name="task_sums",
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="evaluation.run",
                    ),
                ),
                ("since", models.DateTimeField(help_text="When the agent first ran with these settings.")),
                (
                    "suite",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="evaluation.suite",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("rules_version", models.PositiveIntegerField()),
                ("generator_version", models.PositiveIntegerField()),
                (
                    "player",
                    models.CharField(
                        blank=True, help_text="The outside agent. Empty for a person.", max_length=100
                    ),
                ),
                ("task_id", models.CharField(max_length=80)),
                (
                    "exams",
                    models.BigIntegerField(
                        default=0, help_text="Those with an official score, and unfinished ones."
                    ),
                ),
                ("points", models.BigIntegerField(default=0)),
                ("squares", models.BigIntegerField(default=0)),
                (
                    "unstarted",
                    models.BigIntegerField(
                        db_default=0, help_text="What begun outside runs have yet to hand out."
                    ),
                ),
                (
                    "latest_run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="evaluation.run",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "rules_version", "generator_version", "owner", "player", "task_id"),
                        name="total_is_unique",
                    )
                ],
            },
        ),
        migrations.RunPython(mark_outside_episodes, migrations.RunPython.noop),
    ]
