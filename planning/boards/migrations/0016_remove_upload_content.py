from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("boards", "0015_move_files_to_parts")]

    operations = [migrations.RemoveField(model_name="upload", name="content")]
