import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("seal_version", models.SmallIntegerField()),
                ("seal", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="PlayerLuck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("player_id", models.BigIntegerField()),
                ("date", models.DateField()),
                ("logs", models.JSONField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player_id", "date"), name="luck_once_a_day")
                ],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField()),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("sealing", "Sealing audit"),
                            ("recheck", "Check of a sealed day"),
                            ("provisional", "Provisional audit"),
                        ],
                        max_length=12,
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("expected_seal", models.CharField(default="", max_length=64)),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "failures",
                    models.BigIntegerField(
                        default=0, help_text="Findings that nobody had reviewed."
                    ),
                ),
                ("figures", models.JSONField(default=dict)),
                ("seal", models.CharField(default="", max_length=64)),
                ("subject", models.CharField(default="", max_length=200)),
                ("text", models.TextField(default="")),
                ("html", models.TextField(default="")),
                ("chart", models.BinaryField(default=b"")),
                ("csv", models.TextField(default="")),
                (
                    "trouble",
                    models.TextField(default="", help_text="The last error that a worker met."),
                ),
                (
                    "alarm_after",
                    models.DateTimeField(help_text="When to mail that it is not done.", null=True),
                ),
                (
                    "mail_after",
                    models.DateTimeField(help_text="Empty if no mail was asked for.", null=True),
                ),
                ("mailed_at", models.DateTimeField(null=True)),
                (
                    "mail_note",
                    models.TextField(
                        default="", help_text="Who got the mail, or why nobody has yet."
                    ),
                ),
            ],
            options={
                "verbose_name": "audit report",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("purpose", "sealing")),
                        fields=("date",),
                        name="one_sealing_report_a_day",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=32)),
                ("message", models.TextField()),
                ("hand_id", models.UUIDField(null=True)),
                ("player_id", models.BigIntegerField(null=True)),
                ("expected", models.TextField()),
                ("found", models.TextField()),
                (
                    "identity",
                    models.TextField(
                        default="", help_text="What stays the same if it is found again."
                    ),
                ),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="findings",
                        to="audit.report",
                    ),
                ),
            ],
            options={
                "ordering": ["code", "player_id", "hand_id", "message"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("fingerprint", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("note", models.TextField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "operator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="WinReview",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="games.hand",
                    ),
                ),
                ("note", models.TextField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "operator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("leased_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("result", models.JSONField(null=True)),
                (
                    "report",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hours",
                        to="audit.report",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("result__isnull", True)),
                        fields=["report"],
                        name="hours_to_do",
                    )
                ],
            },
        ),
    ]
