from django.db import migrations


class Migration(migrations.Migration):
    """Its rows were only ever locked, and held nothing."""

    dependencies = [("lobby", "0004_guests")]

    operations = [migrations.DeleteModel(name="Queue")]
