"""The daily challenge: ten hard hands, the same for everyone. It ranks nobody."""

from datetime import date

from games.coach import practice
from games.coach.models import DailyHands
from games.engine import DOUBLE_JOKER, write_cards

RULES, COINS, HANDS = DOUBLE_JOKER, 5, 10


def hands_of(day: date) -> list[str]:
    """Give a day's hands. Its first request draws them, and whoever stores them first wins."""

    def draw() -> list[str]:
        hands = (practice.hard_hand(RULES.slug, RULES.house_table, COINS) for _ in range(HANDS))
        return [*map(write_cards, hands)]

    stored = DailyHands.objects.filter(date=day).first()
    return list((stored or DailyHands.objects.get_or_create({"hands": draw()}, date=day)[0]).hands)
