"""The reason that an operator gives for each action, which the event log keeps."""

from django import forms


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, error_messages={"required": "Give a reason, for the event log."}
    )
