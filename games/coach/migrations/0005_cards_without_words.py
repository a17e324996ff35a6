from typing import Any

from django.db import migrations

from core.guards import GuardedMigration

# How each note began while cards were stored with their sentences. The first that fits is taken.
NOTES = {
    "Go down the list, and do": "how_to_bet",
    "Go down the list, and stop at the first step that your hand has. Hold just the cards that it "
    "names. If it fits in two ways, keep the higher cards, unless": "how_to_hold_or_lowest",
    "Go down the list, and stop": "how_to_hold",
    "Use the list": "wild_cards",
    "A high card": "high_cards",
    "“To a straight”": "draws",
    "A gap": "gaps",
    "“Open at both ends”": "open_ended",
    "“Or better”": "or_better",
    "Between two cards": "suits",
    "“A-K-J or better”": "ace_king_or_better",
}


def replace_words_with_codes(apps: Any, schema_editor: Any) -> None:
    made = apps.get_model("coach", "StoredCards").objects.filter(cards__isnull=False)
    for pk in list(made.values_list("pk", flat=True)):
        cards = made.get(pk=pk).cards
        for card in cards.values():
            card["notes"] = [
                next((code for start, code in NOTES.items() if note.startswith(start)), None)
                for note in card["notes"]
            ]
            for step in card["steps"]:
                del step["section"], step["words"]
        is_known = all(all(card["notes"]) for card in cards.values())
        made.filter(pk=pk).update(cards=cards if is_known else None)  # or else it is made again


def have_cards_made_again(apps: Any, schema_editor: Any) -> None:
    apps.get_model("coach", "StoredCards").objects.update(cards=None)


class Migration(GuardedMigration):
    dependencies = [("coach", "0004_cards_and_quizzes")]

    operations = [migrations.RunPython(replace_words_with_codes, have_cards_made_again)]
