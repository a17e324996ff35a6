"""Beat, the worker and the built-in queue, for which the site uses Celery's private parts."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from casino.celery import app
from casino.runtime import celery_internals
from games.audit import services as audit_services
from games.coach import strategy_cards
from games.coach.models import StoredCards
from games.engine import GAMES
from games.payouts.services import store_prices
from tests.support import services
from tests.support.site import CASINO, ROOT, environment

RETIRED = "games.coach.tasks.finish_abandoned_hands"


def test_every_task_in_the_schedule_exists():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= app.tasks.keys()


@pytest.mark.slow
def test_a_worker_drops_a_message_for_a_retired_task_and_goes_on(site_folder):
    def count(condition):
        with closing(sqlite3.connect(site_folder / "queue.sqlite3")) as queue:
            return queue.execute(
                f"SELECT count(*) FROM kombu_message WHERE {condition}"
            ).fetchone()[0]

    env, log = environment(site_folder), site_folder / "worker.log"
    tasks = RETIRED, "casino.tasks.back_up_if_due"
    send = f"from casino.celery import app; [*map(app.send_task, {tasks})]"
    subprocess.run([sys.executable, "-c", send], cwd=ROOT, env=env, check=True)
    with (
        log.open("w") as errors,
        services.Service([*CASINO, "worker"], env=env, stderr=errors),
    ):
        services.eventually(lambda: list(site_folder.glob("backups/daily-*.zip")))
    assert log.read_text().count("Received unregistered task") == 1

    subprocess.run([sys.executable, "-c", send], cwd=ROOT, env=env, check=True)
    assert (count("visible"), count("NOT visible")) == (2, 2)
    celery_internals.delete_consumed_messages(site_folder / "queue.sqlite3")
    assert (count("visible"), count("NOT visible")) == (2, 0)


def test_at_rest_beat_sends_none_of_the_frequent_tasks(player):
    def needed():
        return {
            name
            for name, entry in app.conf.beat_schedule.items()
            if entry["schedule"] < 60 and celery_internals._is_needed(app.tasks[entry["task"]])
        }

    app.loader.import_default_modules()
    assert needed() == {"cards", "totals"}  # a new site has cards to make, and tables to price
    for game, rules in GAMES.items():
        for coins in rules.columns:
            strategy_cards.ask_for(game, rules.house_table, coins)
    StoredCards.objects.update(cards={})
    store_prices()
    assert needed() == set()
    player.play("flush")
    audit_services.begin_today()
    assert needed() == {"audit", "coach", "totals"}
