from games.coach import strategy_cards
from games.coach.models import StoredCards
from games.my_machines.models import OwnMachine

# As an odds site prints it, for five coins.
DOUBLE_BONUS = """9/7 Double Bonus
Royal Flush\t4,000
Straight Flush\t250
4 Aces\t800
4 2s, 3s, 4s\t400
4 5s thru Ks\t250
Full House\t45
Flush\t35
Straight\t25
3 of a Kind\t15
2 Pair\t5
Jacks or Better\t5
"""


def add(player, table, name="The bar", **more):
    answer = player.post("me/machines/", {"name": name, "table": table, **more})
    assert answer.status_code == 201, answer.json()
    return OwnMachine.objects.get(pk=answer.json()["id"])


def make_the_cards_asked_for():
    while StoredCards.objects.filter(cards__isnull=True, failure="").exists():
        strategy_cards.make_next()
