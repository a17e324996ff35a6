"""The costliest requests that we know of, and a plain one for every other address."""

import io
import json
import random
import re
from collections.abc import Callable, Iterator
from itertools import count, cycle
from typing import Any, NamedTuple
from urllib.parse import urlencode

import django
from PIL import Image

from benchmarks.full_tournament import GAME
from benchmarks.harness import Client
from benchmarks.pastes import PASTES
from games.engine import GAMES
from games.engine.shared_deal import hash_of
from games.odds.pasted_tables.rows import MAX_CHARACTERS
from games.odds.pasted_tables.writer import write_table

STRANGER, ENTRANT, MANAGER = "stranger", "entrant", "manager"


class Loop(NamedTuple):
    who: str
    ask: Callable[[Client], object]


def get(who: str, path: str | Callable[[], str]) -> Loop:
    return Loop(who, lambda c: c.ask(path() if callable(path) else path))


def post(who: str, path: str, body: object) -> Loop:
    return Loop(who, lambda c: c.ask(path, body))


def form(who: str, path: str, fields: Callable[[], dict[str, Any]]) -> Loop:
    return Loop(who, lambda c: c.post_form(path, fields()))


def with_a_royal(game: str, coins: int) -> str:
    """Give the house table as it is pasted, with this prize for a five-coin royal."""
    rules = GAMES[game]
    terms = rules.write_table(rules.house_table)
    next(iter(terms["prizes"].values()))[-1] = coins
    return write_table(rules, rules.read_table(terms))


def a_long_sitting(game: str, royal: int, lines: int = 1) -> str:
    """The balance differs each time, so that no answer has been kept."""
    length = {"length": 50_000 // lines, "counted_in": "hands", "lines": lines}
    typed = {"game": game, "balance": f"{random.uniform(2000, 2100):.2f}", **length}
    return "/bankroll/?" + urlencode(typed | {"table": with_a_royal(game, royal)})


def largest_logo() -> bytes:
    png = io.BytesIO()
    Image.new("RGBA", (4096, 4096), "#fc08").save(png, "png")
    return png.getvalue()


def costliest(found: dict[str, Any]) -> dict[str, Loop]:
    """`found` is what `benchmarks.full_tournament` printed."""
    numbers, tokens, logo = count(1), cycle(found["tokens"]), largest_logo()
    api, code, own_card = f"/api/v1/games/{GAME}", found["code"], f"/{GAME}/strategy/own/"
    hand, draft = f"/hands/{found['hand_id']}", "/admin/games/game/caribbean-stud/change/"
    loops = {
        "hands on ten lines": Loop(STRANGER, lambda c: c.play(GAME, lines=10)),
        "rounds at a table": Loop(STRANGER, _play_at_a_table),
        "a table's page": Loop(STRANGER, lambda c: c.ask(f"/table/{_own_table(c)['code']}/")),
        "a table's state": Loop(STRANGER, _read_a_table),
        "the planner, long": get(STRANGER, lambda: a_long_sitting(GAME, 19_999)),
        "the planner, ten lines": get(STRANGER, lambda: a_long_sitting(GAME, 19_999, 10)),
        "advice with reasons": get(ENTRANT, f"{api}/advice/?cards=Ks+Ts+9d+4s+2c&reasons=true"),
        "a hard hand": get(ENTRANT, f"{api}/practice/?reasons=true"),
        "a past mistake": get(ENTRANT, f"{api}/practice/?kind=mistakes"),
        "a drill": post(ENTRANT, f"{api}/quizzes/", {"kind": "drill", "topic": "hard"}),
        "pictures of hands": get(STRANGER, lambda: f"/h/{next(tokens)}/deal.png"),
        "entering": post(ENTRANT, f"/api/v1/tournaments/{code}/entries/", {}),
        "standings, never kept": post(ENTRANT, f"/api/v1/tournaments/{code}/leave/", {}),
        "history by win": get(ENTRANT, "/hands/?sort=win"),
        "a search of every player": get(MANAGER, "/admin/games/hand/?q=simulated"),
        "the largest file": get(
            STRANGER, "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
        ),
        "no such address": get(STRANGER, "/" + "x" * 60_000),
        "cards": form(
            ENTRANT, own_card, lambda: {"table": with_a_royal(GAME, 4000 + next(numbers))}
        ),
        "a machine's meter": Loop(ENTRANT, lambda c: _move_a_meter(c, 1000 + next(numbers))),
        "limits": form(ENTRANT, "/account/limits/", lambda: {"amount": 10**6 - next(numbers)}),
        "a name": form(ENTRANT, "/account/", lambda: {"display_name": f"N{next(numbers)}"}),
        "a trophy case": get(ENTRANT, "/trophies/"),
        "a list to invite": form(
            MANAGER,
            "/admin/invitations/mail/",
            lambda: {"addresses": " ".join(f"m{next(numbers)}@example.org" for _ in range(500))},
        ),
        "sharing": form(ENTRANT, f"{hand}/share/", dict),
        "signing in": form("", "/accounts/login/", lambda: _newcomer(next(numbers))),
        "signing up": form("", "/accounts/signup/", lambda: _newcomer(next(numbers))),
        "new guests": form("", "/guest/", lambda: {"name": "Guest"}),
        "a logo": Loop(MANAGER, lambda c: c.post_form("/admin/site/save/", {}, logo=logo)),
        "a draft": get(MANAGER, lambda: f"{draft}?{_stud_draft(next(numbers))}"),
    }
    for name, (start, filling) in PASTES.items():
        paste = (start + filling * MAX_CHARACTERS)[:MAX_CHARACTERS]
        loops[f"a paste of {name}"] = get("", "/bankroll/?" + urlencode({"table": paste}))
    return loops


def _move_a_meter(client: Client, dollars: int) -> None:
    """Each meter is priced afresh."""
    path, new = "/api/v1/me/machines/", {"name": "Progressive", "table": "8/5 Jacks or Better"}
    kept = json.loads(client.fetch(path))["results"]
    machine = kept[0] if kept else json.loads(client.fetch(path, new))
    client.post_form(f"/my-machines/{machine['id']}/", {"meter": dollars})


def _own_table(client: Client) -> Any:
    return json.loads(client.fetch("/api/v1/tables/", {}))


def _read_a_table(client: Client) -> None:
    path = f"/api/v1/tables/{_own_table(client)['code']}/"
    for _ in range(20):
        client.fetch(path)


def _play_at_a_table(client: Client) -> None:
    table = _own_table(client)
    path, now = f"/api/v1/tables/{table['code']}", {"commitment": table["round"]["commitment"]}
    client.fetch(f"{path}/antes/", now | {"seed_hash": hash_of("seed"), "ante_cents": 100})
    dealt = json.loads(client.fetch(f"{path}/seeds/", now | {"client_seed": "seed"}))
    client.decide("caribbean-stud", dealt["round"]["your_hand"]["id"])


def _newcomer(number: int) -> dict[str, str]:
    name, password = f"newcomer{number}", "a long enough password"
    account = {"username": name, "email": f"{name}@example.com", "password1": password}
    return account | {"login": name, "password": password}


def _stud_draft(number: int) -> str:
    rules = GAMES["caribbean-stud"]
    odds = rules.write_table(rules.house_table)["odds"] | {"royal_flush": 100 + number}
    antes = {"min_ante_cents": 1, "max_ante_cents": 100}
    return urlencode({f"{row}_1": prize for row, prize in odds.items()} | antes)


def plain(found: dict[str, Any], routes: list[str]) -> Iterator[tuple[str, Loop]]:
    """Give a GET of each route, by a manager in the back office and elsewhere by an entrant."""
    values = found | {"token": found["tokens"][0], "slug": GAME, "pixels": 512}
    for route in routes:
        path = "/" + re.sub(r"<\w+:(\w+)>", lambda name: str(values.get(name[1], 1)), route)
        yield f"/{route}", get(MANAGER if route.startswith("admin/") else ENTRANT, path)


def every_route() -> list[str]:
    """List the site's routes, one for each view."""
    from django.urls import URLResolver, get_resolver

    def walk(patterns: list[Any], prefix: str) -> Iterator[tuple[object, str]]:
        for each in patterns:
            route = prefix + str(each.pattern)
            if isinstance(each, URLResolver):
                yield from walk(each.url_patterns, route)
            else:
                view = getattr(each.callback, "view_class", each.callback)
                yield (view, route.endswith("csv/")), re.sub(r"\(.*\)|[$^]", "", route)

    first: dict[object, str] = {}
    for view, route in walk(get_resolver().url_patterns, ""):
        first.setdefault(view, route)
    return list(first.values())


if __name__ == "__main__":
    django.setup()
    print(json.dumps(every_route()))
