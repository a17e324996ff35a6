"""Friends at a shared table, through the API. Known cards come from planting a salt."""

from datetime import timedelta
from itertools import count

from django.db.models import F
from django.utils import timezone

from games.engine import commit
from games.engine.shared_deal import deal_to_all, hash_of
from games.tables import clock
from games.tables.models import Table
from tests.support.players import Player, seed_of


def time_runs_out():
    """Bring every table's deadline to now, and have the clock look."""
    Table.objects.exclude(closes_at=None).update(closes_at=timezone.now() - timedelta(seconds=1))
    clock.tick()


def plant(code, client_seeds, wanted):
    """Give a table the first salt whose deal to these seeds is `wanted`."""
    salts = (number.to_bytes(32) for number in count(Table.objects.get(code=code).version << 40))
    salt = next(s for s in salts if wanted(deal_to_all(seed_of(s), ",".join(client_seeds), 1)))
    planted = {"salt": salt, "commitment": commit(seed_of(salt)), "version": F("version") + 1}
    Table.objects.filter(code=code).update(**planted)


class Friends:
    """The first opens a table, and the others sit down in order."""

    def __init__(self, players=3, prefix="friend"):
        if isinstance(players, int):
            players = [Player(f"{prefix}{number}") for number in range(1, players + 1)]
        self.players = players
        self.code = players[0].post("tables/").json()["code"]
        for player in players[1:]:
            self.sit(player)

    def __iter__(self):
        return iter(self.players)

    @property
    def row(self):
        return Table.objects.get(code=self.code)

    def seen_by(self, player=None):
        return (player or self.players[0]).get(f"tables/{self.code}/").json()

    @property
    def round(self):
        return self.seen_by()["round"]

    def post(self, player, path, body=""):
        return player.post(f"tables/{self.code}/{path}/", body)

    def sit(self, player):
        return self.post(player, "seats")

    def seed_of(self, player):
        return f"seed{self.players.index(player) if player in self.players else 'late'}"

    def plant(self, wanted):
        plant(self.code, [*map(self.seed_of, self.players)], wanted)

    def ante(self, player, **fields):
        body = {"commitment": self.row.commitment, "seed_hash": hash_of(self.seed_of(player))}
        return self.post(player, "antes", body | {"ante_cents": 500} | fields)

    def send_seed(self, player, **fields):
        body = {"commitment": self.row.commitment, "client_seed": self.seed_of(player)}
        return self.post(player, "seeds", body | fields)

    def antes(self, **fields):
        for player in self.players:
            answer = self.ante(player, **fields)
            assert answer.status_code == 200, answer.json()

    def deal(self, **fields):
        """Give each player's open hand."""
        self.antes(**fields)
        for player in self.players:
            assert self.send_seed(player).status_code == 200
        return [self.hand_of(player) for player in self.players]

    def hand_of(self, player):
        return self.seen_by(player)["round"]["your_hand"]

    def decide(self, player, move="bet"):
        return player.decide(self.hand_of(player), move)

    def play(self, moves=None, **fields):
        """Play a round to its end, and give it as `last_round` does."""
        self.deal(**fields)
        for player, move in zip(self.players, moves or ["bet"] * len(self.players), strict=True):
            assert self.decide(player, move).status_code == 200
        return self.seen_by()["last_round"]
