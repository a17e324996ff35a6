"""Template tags that draw cards and list the games."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import hand_transfers
from games.engine import GAMES, Rules, read_cards
from games.models import Hand
from games.translation import translated

register = template.Library()
register.filter("label", Hand.label_of)
register.filter(translated)
register.filter(hand_transfers.hand_id_in)


@register.simple_tag
def cards(text: str, face_down: int = 0, is_small: bool = False) -> SafeString:
    """Draw the cards of `"As Td X1"`, and then some backs. Small ones have a large index."""
    try:
        shown = [(str(card), translated(card.name)) for card in read_cards(text)]
    except ValueError:
        return format_html("<code>{}</code>", text)
    shown += [("back", _("face down"))] * face_down
    deck = static("art/deck.svg")
    drawn = format_html_join(
        "",
        '<svg class="card" data-card="{0}" viewBox="0 0 250 350"><use href="{1}#{2}{0}"/></svg>',
        ((card, deck, "large-" if is_small and card != "back" else "") for card, _ in shown),
    )
    names = ", ".join(name for _, name in shown)
    return format_html('<span class="cards" role="img" aria-label="{}">{}</span>', names, drawn)


@register.simple_tag
def all_games() -> list[Rules[Any, Any]]:
    return list(GAMES.values())
