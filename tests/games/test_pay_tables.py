import pytest
from django.http import QueryDict
from django.urls import reverse

from accounts.models import Event
from games.engine import GAMES
from games.engine.catalogue import NAMED_TABLES
from games.forms import DraftForm
from games.models import Game, PayTable
from tests.support.expected import RETURNS
from tests.support.players import MACHINE, STUD


def draft(game, **cells):
    """The form as a browser sends it. A Double Joker row that is changed has its others blank."""
    form = {field.name: field.value() for field in DraftForm(Game.live_table(game))}
    for name in cells:
        form |= {each: "" for each in form if each[:-1] == name[:-1]}
    return form | cells | {"replacing": Game.live_table(game).pk, "reason": "A trial."}


def publish(operator, game, form):
    return operator.client.post(f"/admin/games/game/{game}/publish/", form, follow=True).text


def test_a_draft_is_priced_beside_the_current_table_and_stores_nothing(operator):
    top = {"natural_royal_flush_1": "800", "five_of_a_kind_1": "50", "wild_royal_flush_1": "100"}
    form = draft(MACHINE, four_of_a_kind_1="9", **top)
    page = operator.client.get(f"/admin/games/game/{MACHINE}/change/", form).text
    for known in (RETURNS["double_joker_best_play"][row] for row in (1, 3)):
        assert f"{known['percent']:.4f}%" in page
        assert f"{known['variance']:.4f}" in page
    assert PayTable.objects.count() == len(GAMES)


def test_an_open_hand_keeps_its_table_and_a_stale_page_is_told_first(player, operator):
    hand = player.deal("four_of_a_kind")
    assert "is in force" in publish(operator, MACHINE, draft(MACHINE, four_of_a_kind_1="7"))
    assert player.decide(hand).json()["payout_cents"] == 40 * 25
    assert player.bet(pay_table_id=hand["pay_table"]["id"]).json()["code"] == "stale_pay_table"
    page = operator.client.get("/admin/accounts/event/").text
    assert "Four of a kind: 8 16 24 32 40 → 7 14 21 28 35" in page
    assert "Full house" not in page


def test_studs_odds_and_limits_are_read_as_typed(player, operator):
    publish(operator, STUD, draft(STUD, royal_flush_1=" 1,000 to 1", max_ante_cents="$250"))
    assert player.bet(STUD, ante_cents=250_00).json()["pay_table"]["odds"]["royal_flush"] == 1000


def test_a_table_over_100_percent_needs_its_own_confirmation(operator):
    form = draft(MACHINE, four_of_a_kind_1="12")
    assert "Confirm that you mean" in publish(operator, MACHINE, form)
    assert "is in force" in publish(operator, MACHINE, form | {"accept_a_loss": "on"})


def test_five_of_a_kind_and_the_wild_royal_may_change_places(operator):
    form = draft(MACHINE, five_of_a_kind_1="50", wild_royal_flush_1="60")
    assert "is in force" in publish(operator, MACHINE, form)


@pytest.mark.parametrize(
    ("game", "cells", "words"),
    [
        (MACHINE, {"flush_1": "6"}, "Full House would pay 5, which is less than the 6 of Flush"),
        (MACHINE, {"five_of_a_kind_1": "24"}, "less than the 25 of Straight Flush"),
        (MACHINE, {"two_pairs_1": "0"}, "must pay from 1"),
        (MACHINE, {"flush_1": "4.5"}, "must be given a whole number"),
        (
            MACHINE,
            {"natural_royal_flush_5": "1599", "natural_royal_flush_1": "400"},
            "less for more",
        ),
        (MACHINE, {}, "nothing to publish"),
        (STUD, {"pair_1": "3"}, "less than the 3 of Pair"),
        (STUD, {"min_ante_cents": "101"}, "no higher than the maximum"),
        (STUD, {"min_ante_cents": "1.50"}, "whole dollars"),
    ],
)
def test_a_table_that_may_not_be_offered_is_refused(operator, game, cells, words):
    assert words in publish(operator, game, draft(game, **cells))
    assert PayTable.objects.count() == len(GAMES)


def test_a_draft_does_not_replace_a_table_that_its_author_never_saw(operator):
    mine = draft(STUD, flush_1="6")
    publish(operator, STUD, draft(STUD, full_house_1="8"))
    priced = operator.client.get(f"/admin/games/game/{STUD}/change/", mine).text
    for page in (priced, publish(operator, STUD, mine)):
        assert "Another table has just been published" in page
        assert ("Flush: 5 → <b>6</b>" in page, "Full House: 8 → " in page) == (True, False)


def test_a_closed_game_deals_nothing_new_until_it_is_reopened(player, operator):
    hand, path = player.deal("flush"), f"/admin/games/game/{MACHINE}/open/"
    operator.client.post(path, {"reason": "Repairs."})
    assert player.decide(hand).status_code == 200
    assert (player.bet().json()["code"], player.bet(STUD).status_code) == ("game_closed", 201)
    assert "Double Joker <small>" not in player.client.get("/").text
    assert "Caribbean Stud <small>" in player.client.get("/").text
    assert "is closed for now" in player.client.get(f"/{MACHINE}/").text
    operator.client.post(path, {"reason": "Done.", "reopen": ""})
    assert player.bet().status_code == 201
    assert Event.objects.filter(action__startswith="game_").count() == 2


def test_a_draft_can_start_from_a_table_known_by_name(operator):
    address = "/admin/games/game/deuces-wild/change/"
    page = operator.client.get(address)
    assert "the table in force as <b>Not So Ugly Deuces" in page.text
    draft = operator.client.get(f"{address}?{page.context['known_tables']['Full-pay Deuces']}")
    for words in ("this draft as <b>Full-pay Deuces", "100.7620%", "I mean the house to lose"):
        assert words in draft.text
    assert "in force: 9/6 Jacks or Better" in operator.client.get("/admin/games/game/").text


def publish_by_name(operator, name, **ticks):
    slug = NAMED_TABLES[name][0].slug
    address = f"/admin/games/game/{slug}/"
    query = operator.client.get(f"{address}change/").context["known_tables"][name]
    form = QueryDict(query).dict() | {"reason": "A test.", "replacing": Game.live_table(slug).pk}
    return operator.client.post(reverse("backoffice:publish", args=[slug]), form | ticks)


def test_every_named_table_is_a_valid_draft_of_its_game(db):
    for name, (rules, table) in NAMED_TABLES.items():
        fields = DraftForm(PayTable(game=rules.slug, terms=rules.write_table(table)))
        typed = {field.name: str(field.value()) for field in fields.visible_fields()}
        form = DraftForm(Game.live_table(rules.slug), typed)
        assert (form.errors, form.draft().known_name) == ({}, name)


def test_a_named_table_that_favours_the_player_is_published_only_on_purpose(operator):
    publish_by_name(operator, "10/7 Double Bonus")
    assert Game.live_table("bonus-poker").known_name == "8/5 Bonus Poker"
    publish_by_name(operator, "10/7 Double Bonus", accept_a_loss="on")
    assert Game.live_table("bonus-poker").known_name == "10/7 Double Bonus"


@pytest.mark.parametrize("name", ["9/7 Triple Double Bonus", "The usual Double Joker"])
def test_a_game_that_is_live_with_a_named_table_shows_that_name(operator, player, client, name):
    slug = NAMED_TABLES[name][0].slug
    earlier = player.decide(player.bet(slug).json()).json()
    pages = [(player.client, path) for path in ("/", f"/{slug}/", f"/{slug}/rules/", f"/{STUD}/")]
    pages += [(client, f"/{slug}/"), (operator.client, "/admin/games/game/")]
    assert [path for reader, path in pages if name in reader.get(path).text] == []
    publish_by_name(operator, name)
    assert [path for reader, path in pages if name not in reader.get(path).text] == []

    later = player.decide(player.bet(slug).json()).json()
    assert name in player.client.get(f"/hands/{later['id']}/").text
    assert name not in player.client.get(f"/hands/{earlier['id']}/").text


@pytest.mark.parametrize(("left_open", "is_open"), [(MACHINE, True), (STUD, False)])
def test_a_new_machine_starts_open_unless_every_machine_is_closed(db, left_open, is_open):
    Game.objects.filter(slug="bonus-deuces").delete()
    Game.objects.exclude(slug=left_open).update(is_open=False)
    Game.offer_new()
    assert Game.objects.get(slug="bonus-deuces").is_open is is_open


def test_a_drafts_changes_are_named_as_its_grid_names_them(operator):
    changed = draft(STUD, two_pairs_1="3") | {"max_ante_cents": "50"}
    page = operator.client.get(f"/admin/games/game/{STUD}/change/", changed).text
    assert "<li>Two Pairs: 2 → <b>3</b></li><li>Max ante: $100.00 → <b>$50.00</b></li>" in page
