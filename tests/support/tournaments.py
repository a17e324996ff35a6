from games.tournaments import board
from games.tournaments.models import Tournament
from tests.support.players import MACHINE, Player


class Hosted:
    """A tournament that a manager makes and runs through the back office."""

    def __init__(self, host, **fields):
        self.host = host
        made = host.client.post(
            "/admin/tournaments/new/", {"name": "Club night", "game": MACHINE} | fields
        )
        assert made.status_code == 302, made.context["form"].errors
        self.code = Tournament.objects.latest("pk").code
        self.url, self.admin_url = f"/t/{self.code}/", f"/admin/tournaments/{self.code}/"

    def enter(self, *players):
        for player in players:
            answer = player.post(f"tournaments/{self.code}/entries/")
            assert answer.status_code == 200, answer.json()

    def entrants(self, count):
        players = [Player(f"entrant{number}") for number in range(1, count + 1)]
        self.enter(*players)
        return players

    def do(self, action, **form):
        return self.host.client.post(f"{self.admin_url}{action}/", form, follow=True).text

    def page(self):
        return self.host.client.get(f"{self.admin_url}change/")

    def confirm(self):
        return self.do("confirm", seen=self.page().context["fingerprint"])

    def state(self):
        board._boards.clear()  # as in a process that has just started
        return self.host.get(f"tournaments/{self.code}/").json()

    def row_of(self, player):
        number = player.get(f"tournaments/{self.code}/entries/").json()["your_number"]
        return next(row for row in self.state()["standings"] if row["number"] == number)

    def standings(self, *names):
        names = names or ("name", "place", "hands", "score_cents")
        return [tuple(row[name] for name in names) for row in self.state()["standings"]]

    def leave(self, player):
        return player.post(f"tournaments/{self.code}/leave/")
