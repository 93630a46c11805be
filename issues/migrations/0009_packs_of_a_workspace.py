import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_keyed_requests"),
        ("issues", "0008_optional_deciding_rule"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedpack",
            name="workspace",
            field=models.ForeignKey(
                help_text="Whose limit it counts against.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="packs",
                to="accounts.workspace",
            ),
        ),
    ]
