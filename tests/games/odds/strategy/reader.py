"""A reader who follows a machine's strategy card from its words alone.

Nothing here comes from the code that makes the cards, or from a step's stored rule.
"""

import re
from functools import cache
from itertools import combinations, product

NUMBERS = ["no", "one", "two", "three", "four", "five"]
LETTERS = {str(n): n for n in range(2, 11)} | {"J": 11, "Q": 12, "K": 13, "A": 14}
NAMES = "two three four five six seven eight nine ten jack queen king ace"
RANKS = LETTERS | {name + end: n for n, name in enumerate(NAMES.split(), 2) for end in ("", "s")}
RANKS["sixes"] = 6
STRAIGHTS = [{*range(low, low + 5)} for low in range(2, 11)] + [{14, 2, 3, 4, 5}]
PAT_HANDS = {
    "four deuces with an ace": "four deuces with ace",
    "five of a kind (3–5)": "five 3–5",
    "five of a kind (6–k)": "five 6–k",
}
STEP = re.compile(
    r"(?:With (?P<wild>\w+) \w+: )?(?P<words>.*?)"
    r"(?: \((?:take the (?P<take>lowest|most open)|(?P<away>not counting .*: throw it away))\))*"
)


def either(words):
    return re.split(", | or ", words)


def ranks_named(words):
    if " to " in words:
        low, high = (RANKS[word] for word in words.split(" to "))
        return {*range(low, high + 1)}
    return {RANKS[word] for word in either(words)}


def sets_named(words):
    return [{RANKS[letter] for letter in each.split("-")} for each in either(words)]


class Reader:
    def __init__(self, machine, texts, notes):
        self.machine = machine
        told = re.search(r"A high card is (.*?)\.", " ".join(notes))
        self.high = ranks_named(told[1]) if told else set()
        # A reader breaks ties, and treats wild cards, only as the card's own notes say.
        notes = " ".join(notes)
        assert "compare from the top card down, with any ace as the highest" in notes
        assert ("most open" in notes) == any("most open" in text for text in texts)
        assert ("to throw one away" in notes) == any("throw it away" in text for text in texts)
        self.steps = [STEP.fullmatch(text) for text in texts]
        self.first_step = cache(self._first_step)

    def follow(self, cards):
        """Give the number of the step, and the places held."""
        wild = [at for at, card in enumerate(cards) if card in self.machine.wild_cards]
        others = sorted({*range(5)} - {*wild}, key=lambda at: -cards[at].rank)
        ways = []
        for kept in (each for n in range(len(others) + 1) for each in combinations(others, n)):
            ranks, suits = tuple(cards[at].rank for at in kept), {cards[at].suit for at in kept}
            made = len(kept) + len(wild) == 5 and self.machine.category(cards)
            if found := self.first_step(ranks, len(suits) < 2, len(wild), made):
                its_wild = [] if self.steps[found[0] - 1]["away"] else wild
                in_suit = [-cards[at].rank for at in others if cards[at].suit in suits] + [0]
                ways.append((*found, len(suits) > 1, in_suit, sorted([*kept, *its_wild])))
        return min(ways)[0], min(ways)[-1]

    def _first_step(self, ranks, is_suited, wild, made):
        for number, step in enumerate(self.steps, start=1):
            words, take = step["words"], step["take"]
            words = words if re.match(r"[AKQJ]-", words) else _uncapitalised(words)
            is_ours = NUMBERS.index(step["wild"] or "no") == wild
            if is_ours and self._fits(words, ranks, is_suited, 0 if step["away"] else wild, made):
                straights = sum({*ranks} <= each for each in STRAIGHTS) * (take == "most open")
                height = ranks if take == "lowest" else tuple(-rank for rank in ranks)
                return number, -straights, -len(ranks), height
        return None

    def _fits(self, words, ranks, is_suited, wild, made):
        size, different = len(ranks) + wild, {*ranks}
        if re.fullmatch("nothing: draw five new cards|just the .*", words):
            return not ranks
        if found := re.fullmatch(
            "(?:a )?(.*?)( or better)?(, but not four of a kind)?: hold all five", words
        ):
            rows = [row.label.lower().replace(", no", " with no") for row in self.machine.paid_rows]
            at = rows.index(PAT_HANDS.get(found[1].lower(), found[1].lower()))
            if found[3] and made and re.match("Four (?!Deuces)", made.label):
                return False
            return made in self.machine.paid_rows[0 if found[2] else at : at + 1]
        if found := re.fullmatch("two pairs(?:, neither above (.*))?", words):
            are_two = sorted(map(ranks.count, different)) == [2, 2]
            return are_two and max(ranks) <= RANKS[found[1] or "A"]
        if found := re.fullmatch(r"three of a kind: (.*), with one kicker \((.*)\)", words):
            choices = product(ranks_named(found[1]), ranks_named(found[2]))
            return any(sorted(ranks) == sorted([r, r, r, k]) for r, k in choices if r != k)
        if found := re.fullmatch(
            r"(?:(?:a|high|low) pair|(\w+)( or more)? of a kind)(?:: (.*))?", words
        ):
            least = NUMBERS.index(found[1] or "two")
            is_enough = (size >= least if found[2] else size == least) and len(different) == 1
            return is_enough and (not found[3] or different <= ranks_named(found[3]))
        if found := re.fullmatch(
            "(?:the .*? and )?(?:any one card|one (?:(high card)|(?:card from )?(.*)))", words
        ):
            wanted = self.high if found[1] else ranks_named(found[2] or "2 to A")
            return len(ranks) == 1 and different <= wanted
        if len(different) < len(ranks) or not ranks:
            return False
        if found := re.fullmatch(r"(\w+) high cards, in any suits", words):
            return len(ranks) == NUMBERS.index(found[1]) and different <= self.high
        if found := re.fullmatch("(.*), in any suits", words):
            return different in sets_named(found[1])
        count, draw, rest = re.fullmatch(r"(\w+) to a ([a-z ]+)(.*)", words).groups()
        if size != NUMBERS.index(count) or ("flush" in draw and not is_suited):
            return False
        if draw == "royal flush":
            return min(ranks) >= 10 and _royal_fits(rest, different)
        if "straight" in draw and not any(different <= each for each in STRAIGHTS):
            return False
        return all(self._holds(condition, ranks) for condition in rest.split(", ")[1:])

    def _holds(self, condition, ranks):
        ace_is_low = 14 in ranks and {*ranks} <= STRAIGHTS[-1]
        values = [1 if ace_is_low and rank == 14 else rank for rank in ranks]
        gaps = max(values) - min(values) + 1 - len(values)
        match condition.split():
            case ["no", "gap"]:
                return gaps == 0
            case ["at", "most", count, _]:
                return gaps <= NUMBERS.index(count)
            case ["no", "ace"]:
                return 14 not in ranks
            case ["no", "low", "ace"]:
                return not ace_is_low
            case ["open", "at", "both", "ends"]:
                return gaps == 0 and 14 not in ranks
            case ["all", "from", low, "to", high]:
                return RANKS[low] <= min(values) and max(values) <= RANKS[high]
            case ["nothing", "below", low]:
                return min(values) >= RANKS[low]
            case ["nothing", "above", high]:
                return max(values) <= RANKS[high]
            case ["with", "at", "least", count, "high", _]:
                return len(self.high & {*ranks}) >= NUMBERS.index(count)
            case ["with", count, "high", _]:
                return len(self.high & {*ranks}) == NUMBERS.index(count)
        raise AssertionError(f"A reader would not know what {condition!r} means.")


def _uncapitalised(words):
    return words[0].lower() + words[1:]


def _royal_fits(words, ranks):
    if words.startswith(", no "):
        return not ranks & ranks_named(words.removeprefix(", no "))
    if words.startswith(", but not "):
        return ranks not in sets_named(words.removeprefix(", but not "))
    return not words or ranks in sets_named(words.removeprefix(": "))


def follow_stud(texts, cards):
    """Give the number of the step, and whether to bet or fold."""
    own, up = sorted((card.rank for card in cards[:5]), reverse=True), cards[5].rank
    is_made = len({*own}) < 5 or {*own} in STRAIGHTS or len({c.suit for c in cards[:5]}) == 1
    up_cards = {
        "matches one of your other three cards": up in own[2:],
        "is an ace or a king": up >= 13,
        "is lower than your fourth-highest card": up < own[3],
        None: True,
    }
    for number, text in enumerate(texts, start=1):
        hand, action = text.split(": ")
        if found := re.fullmatch(
            r"(?:Any )?(A-K\S*?)(?: or better)?, (?:if the dealer’s up card (.*)|whatever .*)", hand
        ):
            fits = own >= [RANKS[letter] for letter in found[1].split("-")] and up_cards[found[2]]
        else:
            fits = {"A pair or better": is_made, "Anything else": True}[hand]
        if fits:
            return number, action
    raise AssertionError("No step fits.")
