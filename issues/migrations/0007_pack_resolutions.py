from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("issues", "0006_packs_and_inboxes"),
    ]

    operations = [
        migrations.AddField(
            model_name="boardpack",
            name="resolutions",
            field=models.JSONField(default=dict, help_text="What the tracker's own outcomes mean."),
        ),
    ]
