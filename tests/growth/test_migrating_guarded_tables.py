"""A migration alters and backfills hands of a released site, and never leaves them unguarded."""

import json

import pytest
from django.db.migrations.loader import MigrationLoader

from core.guards import GuardedMigration
from tests.support.released import Released
from tests.support.source_copy import SourceCopy

MIGRATION = """
from django.db import migrations, models
from core.guards import GuardedMigration

def backfill(apps, schema_editor):
    apps.get_model("games", "Hand").objects.update(note=models.F("category"))
    {then}

class Migration(GuardedMigration):
    dependencies = [{latest!r}]
    operations = [
        migrations.AlterField("hand", "category", models.CharField(max_length=40)),
        migrations.AddField("hand", "note", models.CharField(max_length=40, default="")),
        migrations.RunPython(backfill, migrations.RunPython.noop),
    ]
"""
INSPECTION = """
import json
from django.db import IntegrityError, connection
from core import guards
cursor = connection.cursor()
cursor.execute("SELECT * FROM games_hand")
names = [column[0] for column in cursor.description]
hands = [dict(zip(names, row)) for row in cursor.fetchall()]
try:
    cursor.execute("UPDATE games_hand SET category = 'flush' WHERE state = 'settled'")
    is_refused = False
except IntegrityError:
    is_refused = True
noted = sum(hand.get("note") == hand["category"] for hand in hands)
print(json.dumps({"missing": guards.missing(), "is_refused": is_refused, "noted": noted}))
"""
# These were written before there was a `GuardedMigration`.
EARLIER = {"accounts": 5, "games": 2, "audit": 4, "coach": 2}


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_hands_are_widened_and_backfilled_or_left_guarded(database, tmp_path, new_postgresql):
    released = Released("e31fea5", database, tmp_path / "data")
    if database == "postgresql":
        released.load_into(new_postgresql())
    source = SourceCopy(tmp_path / "source", released.folder, **released.settings)
    (latest,) = MigrationLoader(None).graph.leaf_nodes("games")
    path = "games/migrations/9999_note.py"

    source.write(path, MIGRATION.format(latest=latest, then="raise RuntimeError('midway')"))
    assert "midway" in source.run("migrate").stderr
    assert source.python(INSPECTION) == {"missing": [], "is_refused": True, "noted": 0}

    source.write(path, MIGRATION.format(latest=latest, then=""))
    source.casino("migrate")
    assert source.python(INSPECTION) == {"missing": [], "is_refused": True, "noted": 207}
    checked = json.loads(source.casino("audit", "--all", "--json"))
    assert (checked["findings"], checked["rechecked"]["hands"]) == ([], 205)

    source.casino("migrate", *latest)
    assert source.python(INSPECTION) == {"missing": [], "is_refused": True, "noted": 0}


def test_every_new_migration_is_guarded():
    new = [
        migration
        for (app, name), migration in MigrationLoader(None).disk_migrations.items()
        if type(migration).__module__.startswith(("accounts.", "casino.", "games."))
        and int(name[:4]) > EARLIER.get(app, 0)
    ]
    assert new
    assert [each for each in new if not (isinstance(each, GuardedMigration) and each.atomic)] == []
