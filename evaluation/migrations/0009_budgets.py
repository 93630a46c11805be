from decimal import Decimal
from typing import Any

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def forget_negative_prices(apps: Any, schema_editor: Any) -> None:
    """The admin took them, and they would pay into a budget. Such a price is now unknown."""
    agents = apps.get_model("evaluation", "Agent").objects
    for price in ("input_price", "output_price"):
        agents.filter(**{f"{price}__lt": 0}).update(**{price: None})


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("evaluation", "0008_running_totals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RunPython(forget_negative_prices, migrations.RunPython.noop),
        migrations.CreateModel(
            name="Budget",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "tokens",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="In all, with what is spent. With no dollars either, the usual budget.",
                        null=True,
                    ),
                ),
                (
                    "dollars",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                    ),
                ),
                ("spent_tokens", models.PositiveBigIntegerField(default=0, editable=False)),
                ("spent_microdollars", models.PositiveBigIntegerField(default=0, editable=False)),
                ("held_tokens", models.PositiveBigIntegerField(default=0, editable=False)),
                ("held_microdollars", models.PositiveBigIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="BudgetPolicy",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "user_tokens",
                    models.PositiveBigIntegerField(
                        default=20000000,
                        help_text="On each model that has no budget of its own.",
                        verbose_name="tokens for each user",
                    ),
                ),
                (
                    "total_tokens",
                    models.PositiveBigIntegerField(
                        default=200000000,
                        help_text="Likewise on each model.",
                        verbose_name="tokens for all users together",
                    ),
                ),
                (
                    "opens_new_models",
                    models.BooleanField(
                        default=True,
                        help_text="Otherwise only staff may, until they choose the users of its agent.",
                        verbose_name="everyone may use a new MODEL_NAME",
                    ),
                ),
            ],
            options={
                "verbose_name": "default budget",
                "verbose_name_plural": "default budget",
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tokens", models.PositiveBigIntegerField()),
                ("microdollars", models.PositiveBigIntegerField()),
                (
                    "expires",
                    models.DateTimeField(help_text="If it is still here by then, its worker has died."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="agent",
            name="for_everyone",
            field=models.BooleanField(
                default=True,
                help_text="Otherwise only staff, and these users and groups.",
                verbose_name="everyone may use it",
            ),
        ),
        migrations.AddField(
            model_name="agent",
            name="groups",
            field=models.ManyToManyField(blank=True, related_name="+", to="auth.group"),
        ),
        migrations.AddField(
            model_name="agent",
            name="user_dollars",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                help_text="It needs both prices. With tokens too, a user stops at whichever comes first.",
                max_digits=10,
                null=True,
                validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                verbose_name="dollars for each user",
            ),
        ),
        migrations.AddField(
            model_name="agent",
            name="user_tokens",
            field=models.PositiveBigIntegerField(
                blank=True,
                help_text="With no dollars either, the default budget.",
                null=True,
                verbose_name="tokens for each user",
            ),
        ),
        migrations.AddField(
            model_name="agent",
            name="users",
            field=models.ManyToManyField(blank=True, related_name="+", to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddConstraint(
            model_name="agent",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("input_price__gte", 0), ("output_price__gte", 0), ("user_dollars__gte", 0)
                ),
                name="agent_money_is_not_negative",
            ),
        ),
        migrations.AddField(
            model_name="budget",
            name="agent",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="budgets", to="evaluation.agent"
            ),
        ),
        migrations.AddField(
            model_name="budget",
            name="user",
            field=models.ForeignKey(
                blank=True,
                help_text="Leave it empty for all users together.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="budgetpolicy",
            constraint=models.CheckConstraint(condition=models.Q(("id", 1)), name="one_budget_policy"),
        ),
        migrations.AddField(
            model_name="hold",
            name="budget",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="holds", to="evaluation.budget"
            ),
        ),
        migrations.AddConstraint(
            model_name="budget",
            constraint=models.UniqueConstraint(fields=("agent", "user"), name="one_budget_for_a_user"),
        ),
        migrations.AddConstraint(
            model_name="budget",
            constraint=models.UniqueConstraint(
                condition=models.Q(("user", None)), fields=("agent",), name="one_budget_for_all"
            ),
        ),
        migrations.AddConstraint(
            model_name="budget",
            constraint=models.CheckConstraint(
                condition=models.Q(("dollars__gte", 0)), name="budget_is_not_negative"
            ),
        ),
    ]
