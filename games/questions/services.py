"""Asking about a hand, and answering."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import ledger
from accounts.events import Actor
from accounts.models import Action
from accounts.refusals import CannotBeDone, TimedOut, TooOften, format_time
from games.audit import review_queue
from games.models import Hand
from games.questions.models import HandQuestion

A_DAY, MOST_IN_A_DAY = timedelta(hours=24), 5


@transaction.atomic
def ask(hand: Hand, text: str) -> None:
    """Send a question about an ended hand. The same one again, while it waits, changes nothing."""
    wallet, now = ledger.lock(hand.player_id), timezone.now()
    if wallet.timed_out_until and wallet.is_timed_out:
        raise TimedOut(wallet.timed_out_until)
    if hand.is_open or not wallet.player.is_active:
        raise CannotBeDone(_("You can ask about a hand once it has ended."))
    if waiting := hand.questions.filter(answered_at=None).first():
        if waiting.text == text:
            return
        raise CannotBeDone(_("Your last question about this hand has still to be answered."))
    lately = HandQuestion.objects.filter(player=hand.player_id, asked_at__gt=now - A_DAY)
    if oldest := lately.order_by("-asked_at")[MOST_IN_A_DAY - 1 :].first():
        message = ngettext(
            "You have asked %(most)s question in 24 hours. You can ask again on %(time)s.",
            "You have asked %(most)s questions in 24 hours. You can ask again on %(time)s.",
            MOST_IN_A_DAY,
        )
        until = oldest.asked_at + A_DAY
        values = {"most": MOST_IN_A_DAY, "time": format_time(until)}
        raise TooOften(message % values, (until - now).total_seconds())
    HandQuestion.objects.create(hand=hand, player_id=hand.player_id, text=text, asked_at=now)


@transaction.atomic
def answer(actor: Actor, question: HandQuestion, text: str) -> None:
    """Answer a question, once. The log says who did, and holds neither text."""
    if actor.user == question.player:
        review_queue.check_is_the_only_reviewer(question.player)
    this = HandQuestion.objects.filter(pk=question.pk)
    if this.filter(answered_at=None).update(
        answer=text, answered_by=actor.user, answered_at=timezone.now()
    ):
        actor.log(Action.QUESTION_ANSWERED, question.player_id, question.hand_id)
    elif not this.filter(answer=text).exists():
        raise CannotBeDone("It was answered meanwhile, so this answer was not sent.")
