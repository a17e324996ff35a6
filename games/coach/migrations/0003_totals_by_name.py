"""Stored odds and hits were lists, in an order that only the code knew. Now they have names."""

from typing import Any

from django.db import migrations, models

from core.guards import GuardedMigration

ENDINGS = {
    "double-joker": (
        *("natural_royal_flush", "five_of_a_kind", "wild_royal_flush", "straight_flush"),
        *("four_of_a_kind", "full_house", "flush", "straight", "three_of_a_kind", "two_pairs"),
        "nothing",
    ),
    "caribbean-stud": (
        *("royal_flush", "straight_flush", "four_of_a_kind", "full_house", "flush", "straight"),
        *("three_of_a_kind", "two_pairs", "pair", "high_card"),
        *("dealer_does_not_qualify", "push", "dealer_wins", "folded"),
    ),
}
PRICE = ("coins", "net", "mean_stake", "variance", "figure", "value", "endings")
PRICED_ENDING = ("name", "label", "ways")


def name_the_hits(apps: Any, schema_editor: Any) -> None:
    totals = apps.get_model("coach", "Total").objects
    ids = list(totals.values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        some = list(totals.filter(pk__in=ids[start : start + 500]).select_related("pay_table"))
        for total in some:
            endings = ENDINGS.get(total.pay_table.game, ())
            total.hits = dict(zip(endings, total.hits, strict=False))
            total.expected_hits = dict(zip(endings, total.expected_hits, strict=False))
        totals.bulk_update(some, ["hits", "expected_hits"])


def name_the_odds(apps: Any, schema_editor: Any) -> None:
    for pricing in apps.get_model("coach", "Pricing").objects.all():
        pricing.columns = [dict(zip(PRICE, column, strict=True)) for column in pricing.columns]
        for column in pricing.columns:
            endings = column["endings"]
            column["endings"] = [dict(zip(PRICED_ENDING, each, strict=True)) for each in endings]
        pricing.save()


class Migration(GuardedMigration):
    dependencies = [("coach", "0002_regrade")]

    operations = [
        migrations.AlterField(
            model_name="total",
            name="hits",
            field=models.JSONField(default=dict, help_text="By the code of each ending."),
        ),
        migrations.AlterField(
            model_name="total", name="expected_hits", field=models.JSONField(default=dict)
        ),
        migrations.RunPython(name_the_hits),
        migrations.RunPython(name_the_odds),
    ]
