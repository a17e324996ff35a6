"""Schemathesis, from the site's own OpenAPI schema."""

from contextlib import suppress
from unittest import SkipTest

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from accounts.services import credentials
from games.engine import GAMES
from games.sharing.models import SharedHand
from tests.support.machines import add
from tests.support.players import MACHINE, STUD, Player
from tests.support.side_bets import side_bet
from tests.support.tables import Friends, time_runs_out
from tests.support.tournaments import Hosted

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.mark.slow
@pytest.mark.parametrize("mode", GenerationMode)
def test_no_request_gets_a_500_or_an_answer_outside_the_schema(committed_db, mode):
    player, account_holder = Player(), Player("holder")
    friend, unwelcome = Player("friend"), Player("unwelcome")
    player.set_balance(10**8)
    shared = SharedHand.objects.create(hand_id=player.play("flush")["id"])
    night = Hosted(Player("host", "manager"), unit="1")
    by_token = {"Authorization": f"Bearer {credentials.issue_token(player.user, 'schemathesis')}"}
    session, csrf = account_holder.client.cookies["sessionid"].value, "a" * 32
    by_cookie = {
        "cookies": {"sessionid": session, "csrftoken": csrf},
        "headers": {"X-CSRFToken": csrf},
    }
    account_holder.set_balance(0)
    jackpot = side_bet(player, "straight_flush")
    quiz = player.post("daily/").json()
    served, refused = set(), set()

    def make_a_real_step(case):
        """Have the player open a table, and bring it to the stage for this request."""
        friends, step = Friends([player, friend]), case.path.split("/")[-2]
        for _ in range(3):
            time_runs_out()
        for each in friends:
            friends.sit(each)
        if hand := player.get(f"games/{STUD}/").json()["open_hand"]:
            player.decide(hand)
        if step == "seeds":
            friends.antes()
        elif step == "{code}":
            friends.play(), friends.deal()
        case.path_parameters["code"] = friends.code
        if step == "send-away":
            friends.sit(unwelcome)
        real = {"commitment": friends.row.commitment, "client_seed": "seed0", "ante_cents": 1_00}
        real |= {
            "seed_hash": "0" * 64,
            "id": unwelcome.user.places.values_list("pk", flat=True).last(),
        }
        if mode.is_positive and step in ("antes", "withdraw", "seeds", "send-away"):
            case.body = real

    def make_real(case):
        """Chance alone would never name a waiting commitment or an open hand."""
        time_runs_out()
        of_the_move = STUD if case.path.endswith(("bet/", "fold/")) else MACHINE
        game = next((slug for slug in GAMES if f"/{slug}/" in case.path), of_the_move)
        hand = player.get(f"games/{game}/").json()["open_hand"]
        if case.path.startswith("/api/v1/games/") and case.path.endswith("advice/"):
            case.query = {"cards": "As Ks Qs Js 2d" + " 3c" * ("stud" in case.path)}
        elif case.path.endswith("name-the-winner/"):
            case.path_parameters["hand_id"] = jackpot["id"]
        elif "tables/{code}" in case.path:
            make_a_real_step(case)
        elif "{code}" in case.path:
            case.path_parameters["code"] = night.code
        elif "{token}" in case.path:
            case.path_parameters["token"] = shared.token
        elif "{machine_id}" in case.path:
            case.path_parameters["machine_id"] = add(player, "Full-pay Deuces").pk
        elif case.path.endswith("machines/") and case.method == "POST" and mode.is_positive:
            case.body = {"name": "The bar", "table": "Full-pay Deuces"}
            player.user.machines.all().delete()
        elif "{quiz_id}" in case.path:
            case.path_parameters["quiz_id"] = quiz["id"]
            case.body = {"number": 1, "decision": []} if mode.is_positive else case.body
        elif case.path.endswith("quizzes/") and mode.is_positive:
            case.body.pop("topic", None)
            case.query = {}
        elif case.path.endswith("practice/") and mode.is_positive:
            case.query.pop("machine", None)
        elif "{hand_id}" in case.path:
            case.path_parameters["hand_id"] = (hand or player.bet(game).json())["id"]
        elif isinstance(case.body, dict) and "commitment" in case.body:
            if hand:
                player.decide(hand)
            case.body |= player.a_bet(game, pay_table_id=None) if mode.is_positive else {}

    schema = schemathesis.openapi.from_wsgi("/api/schema/", get_wsgi_application())
    for result in schema.get_all_operations():

        @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(result.ok().as_strategy(generation_mode=mode), st.booleans())
        def ask(case, is_real):
            if is_real:
                make_real(case)
            who = (
                by_cookie
                if case.path.endswith(("limit/", "time-out/", "refill/"))
                else {"headers": by_token}
            )
            status = case.call_and_validate(checks=CHECKS, **who).status_code
            (served if status < 300 else refused).add(case.path)

        with suppress(Unsatisfiable, SkipTest):  # nothing can be wrong with a request of no parts
            ask()
    assert len(refused) > 5
    if mode.is_positive:
        assert refused - served == set()
