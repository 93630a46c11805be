from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("episodes", "0007_grading_lease"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="episode",
            name="ranked_scores",
        ),
        migrations.AddField(
            model_name="episode",
            name="outside",
            field=models.BooleanField(default=False, help_text="It is in an outside agent's run."),
        ),
    ]
