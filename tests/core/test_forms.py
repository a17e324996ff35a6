import pytest
from django import forms
from pytest_django.asserts import assertHTMLEqual

from core.forms import LongSelect

CHOICES = [("", "None"), ("Asia/Tokyo", "Tokyo"), ('"><b>', "<i>&"), (5, "Five")]


@pytest.mark.parametrize("value", [None, "", "Asia/Tokyo", '"><b>', 5, "5", "no choice"])
def test_a_long_menu_is_the_same_as_djangos_own(value):
    ours, djangos = (
        widget({"class": "wide"}, CHOICES).render("zone", value, {"id": "z", "required": True})
        for widget in (LongSelect, forms.Select)
    )
    assertHTMLEqual(ours, djangos)
