from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts.events import Actor
from accounts.models import MemberInvitation
from accounts.services import invitations
from casino.recovery import clock_rewind
from games.tournaments import series
from games.tournaments.models import Tournament
from tests.support.tournaments import Hosted

TERMS = "name", "game", "wager", "hands", "minutes", "prizes_cents", "is_listed"


@pytest.fixture
def weekly(settings, time_machine, request):
    """Fridays at 19:00 in Berlin, from two days before the clocks go forward."""
    settings.TIME_ZONE = "Europe/Berlin"
    time_machine.move_to(datetime(2031, 3, 28, 12, tzinfo=UTC))
    terms = {"starts_at": "2031-03-28T19:00", "minutes": 60, "prize_1": "5", "lines": 3}
    return Hosted(request.getfixturevalue("operator"), repeats="on", is_listed="on", **terms)


def starts():
    series.make_those_due()
    series.make_those_due()
    times = Tournament.objects.order_by("pk").values_list("starts_at", flat=True)
    return [f"{timezone.localtime(at):%d %b %H:%M}" for at in times]


def test_the_next_is_made_once_as_one_ends_with_the_same_terms_and_time(weekly, time_machine):
    first = Tournament.objects.get()
    weekly.do("extend", minutes=30, from_minutes=60)
    assert starts() == ["28 Mar 19:00"]

    time_machine.shift(timedelta(hours=8))

    assert starts() == ["28 Mar 19:00", "04 Apr 19:00"]
    second = Tournament.objects.latest("pk")
    assert [getattr(second, name) for name in TERMS] == [getattr(first, name) for name in TERMS]
    assert second.get_absolute_url() in weekly.host.client.get(weekly.url).text


def test_calling_one_off_leaves_the_next_at_its_usual_time(weekly):
    weekly.do("end")

    assert starts()[1:] == ["04 Apr 19:00"]


def test_weeks_in_which_the_site_was_off_are_skipped(weekly, time_machine):
    time_machine.shift(timedelta(days=22))

    assert starts()[1:] == ["25 Apr 19:00"]


def test_a_host_can_stop_it(weekly):
    weekly.do("stop-repeating")
    weekly.do("end")

    assert len(starts()) == 1


def test_a_links_leave_to_sign_up_is_not_repeated(operator, settings):
    settings.CASINO_SIGNUP_CODE = "club"
    Hosted(operator, repeats="on", waives_the_code="on").do("end")
    series.make_those_due()

    assert [each.waives_the_code for each in Tournament.objects.order_by("pk")] == [True, False]


def test_one_that_waits_for_a_button_cannot_repeat(operator):
    form = {"name": "Night", "game": "double-joker", "start": "button", "repeats": "on"}

    assert "To repeat, it must start" in operator.client.post("/admin/tournaments/new/", form).text
    assert not Tournament.objects.exists()


def test_the_first_page_tells_of_standings_that_wait(operator):
    night = Hosted(operator)
    night.entrants(1)
    night.do("end")
    assert "still to be confirmed" in operator.client.get("/admin/").text

    night.confirm()
    assert "still to be confirmed" not in operator.client.get("/admin/").text


def test_after_a_clock_that_ran_ahead_the_weeks_and_an_invitation_are_right(weekly, time_machine):
    now = timezone.now()
    time_machine.shift(timedelta(days=365))
    series.make_those_due()
    invitations.make_link(Actor(), places=1, days=14, note="")
    time_machine.move_to(now + timedelta(days=1))

    clock_rewind.rewind()

    assert starts() == ["28 Mar 19:00", "04 Apr 19:00"]
    assert (
        round((MemberInvitation.objects.get().expires_at - timezone.now()) / timedelta(days=1))
        == 14
    )


def test_an_old_link_leads_a_stranger_to_no_unlisted_tournament(operator, client):
    night = Hosted(operator, repeats="on")
    (entrant,) = night.entrants(1)
    night.do("end")
    series.make_those_due()
    following = Tournament.objects.latest("pk").code

    assert following in entrant.client.get(night.url).text
    assert following not in client.get(night.url).text
