from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('matches', '0011_companions'),
    ]

    operations = [
        migrations.AlterField(
            model_name='table',
            name='origin',
            field=models.CharField(choices=[('lobby', 'Lobby'), ('play_now', 'Play Now'), ('rematch', 'Rematch'), ('tournament', 'Tournament'), ('challenge', 'Challenge'), ('retry', 'Retry')], default='lobby', max_length=10),
        ),
    ]
