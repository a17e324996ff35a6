"""The forms for a question and for its answer."""

from django import forms
from django.utils.translation import gettext_lazy as _

from core.forms import PlainTextField
from games.questions.models import MOST_CHARACTERS


class QuestionForm(forms.Form):
    question = PlainTextField(
        MOST_CHARACTERS,
        rows=3,
        label=_("Your question"),
        help_text=_("Only the people who run this site read it. They answer on the hand’s page."),
    )


class AnswerForm(forms.Form):
    answer = PlainTextField(MOST_CHARACTERS, rows=3)
