import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("boards", "0009_boards_belong_to_workspaces"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sprint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=500)),
                ("goal", models.TextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("planned", "Planned"), ("active", "Active"), ("closed", "Closed")],
                        default="planned",
                        max_length=10,
                    ),
                ),
                ("starts_on", models.DateField(null=True)),
                (
                    "ends_on",
                    models.DateField(
                        help_text="Its last day. Closing it here sets this to that day.", null=True
                    ),
                ),
                (
                    "from_import",
                    models.BooleanField(default=False, help_text="Its dates and figures are inferred."),
                ),
                ("name_in_tracker", models.TextField(blank=True, help_text="Set when it is closed here.")),
                (
                    "committed_points",
                    models.FloatField(help_text="What it held when it was started here.", null=True),
                ),
                ("finished_points", models.FloatField(null=True)),
                ("finished_stories", models.PositiveIntegerField(null=True)),
                (
                    "carried_points",
                    models.FloatField(help_text="What was unfinished when it closed.", null=True),
                ),
            ],
        ),
        migrations.AddField(
            model_name="board",
            name="stories_made",
            field=models.PositiveIntegerField(default=0, help_text="Numbers the stories that are made here."),
        ),
        migrations.AddField(
            model_name="change",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="author_name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="change",
            name="can_redo",
            field=models.BooleanField(
                default=False, help_text="It is undone, and nothing has been done since."
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="item_ids",
            field=models.JSONField(
                help_text="The items that it altered, if it altered nothing else.", null=True
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="made",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="change",
            name="revision",
            field=models.PositiveIntegerField(
                default=0, help_text="When it was last made, undone or redone."
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="undone_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="change",
            name="undone_by_name",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="item",
            name="as_imported",
            field=models.JSONField(
                default=dict,
                help_text="The last import's value of each field below that has been edited here.",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="backlog_owner",
            field=models.ForeignKey(
                help_text="Who held it when it left the sprint, unless that is the tracker's assignee.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="boards.member",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="made_here",
            field=models.BooleanField(default=False, help_text="No import has had it yet."),
        ),
        migrations.AlterField(
            model_name="board",
            name="sprint",
            field=models.TextField(default="Next sprint", help_text="The name of the sprint on the Kanban."),
        ),
        migrations.AddConstraint(
            model_name="change",
            constraint=models.CheckConstraint(
                condition=models.Q(("undone", True), ("can_redo", False), _connector="OR"),
                name="only_undone_changes_are_redone",
            ),
        ),
        migrations.AddField(
            model_name="sprint",
            name="board",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sprints",
                to="boards.board",
            ),
        ),
        migrations.AddField(
            model_name="item",
            name="finished_in",
            field=models.ForeignKey(
                help_text="If closed here.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="finished_items",
                to="boards.sprint",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("in_sprint", False),
                    models.Q(("backlog_owner", None), ("finished_in", None)),
                    _connector="OR",
                ),
                name="sprint_items_are_nowhere_else",
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("made_here", False), ("absent", False), _connector="OR"),
                name="made_items_are_never_absent",
            ),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.UniqueConstraint(fields=("board", "name"), name="sprint_name_is_unique"),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "active")), fields=("board",), name="one_active_sprint"
            ),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.CheckConstraint(
                condition=models.Q(("state__in", ("planned", "active", "closed"))),
                name="sprint_state_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.CheckConstraint(
                condition=models.Q(("starts_on__lte", models.F("ends_on"))), name="sprint_ends_after_start"
            ),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("state", "planned"),
                    models.Q(("from_import", True), ("state", "closed")),
                    models.Q(
                        ("committed_points__isnull", False),
                        ("ends_on__isnull", False),
                        ("starts_on__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="started_sprint_has_dates",
            ),
        ),
        migrations.AddConstraint(
            model_name="sprint",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("carried_points__isnull", False),
                        ("finished_points__isnull", False),
                        ("finished_stories__isnull", False),
                        ("state", "closed"),
                    ),
                    models.Q(
                        models.Q(("state", "closed"), _negated=True),
                        ("carried_points", None),
                        ("finished_points", None),
                        ("finished_stories", None),
                        ("from_import", False),
                    ),
                    _connector="OR",
                ),
                name="only_closed_sprints_have_results",
            ),
        ),
    ]
