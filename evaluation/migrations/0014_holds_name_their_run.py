from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evaluation", "0013_training_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="hold",
            name="run_id",
            field=models.UUIDField(
                blank=True, help_text="The run that shows its charge, if it lapses.", null=True
            ),
        ),
    ]
