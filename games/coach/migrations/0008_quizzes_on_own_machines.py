import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from core.guards import GuardedMigration


class Migration(GuardedMigration):
    dependencies = [
        ("coach", "0007_failed_cards"),
        ("my_machines", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="quiz",
            name="one_quiz_a_topic",
        ),
        migrations.AddField(
            model_name="quiz",
            name="best_net",
            field=models.CharField(
                default="", help_text="Of best play under `terms`.", max_length=80
            ),
        ),
        migrations.AddField(
            model_name="quiz",
            name="machine",
            field=models.ForeignKey(
                help_text="Or the site's.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="quizzes",
                to="my_machines.ownmachine",
            ),
        ),
        migrations.AddField(
            model_name="quiz",
            name="terms",
            field=models.JSONField(help_text="The machine's table when a test began.", null=True),
        ),
        migrations.AddConstraint(
            model_name="quiz",
            constraint=models.UniqueConstraint(
                condition=models.Q(("machine", None)),
                fields=("player", "game", "kind", "topic"),
                name="one_quiz_a_topic",
            ),
        ),
        migrations.AddConstraint(
            model_name="quiz",
            constraint=models.UniqueConstraint(
                fields=("player", "machine", "kind", "topic"), name="one_quiz_a_topic_and_machine"
            ),
        ),
    ]
