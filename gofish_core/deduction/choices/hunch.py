"""A running estimate of one hidden hand, supposing that its player has one style."""

from math import comb

Copies = dict[str, int]  # for each rank, the copies whose place is not known

NEARLY_SURE = 0.95  # only the count may be surer than this
UNLIKELY = 1e-9


class Hunch:
    """Takes the unplaced cards to be independent, which is rough but quick."""

    def __init__(self, ranks: tuple[str, ...], belief: float) -> None:
        self.belief = belief  # in this style, in proportion to the others
        self.chance = dict.fromkeys(ranks, 0.0)  # that one unplaced copy is in the hand

    def draw(self, copies: Copies) -> None:
        """One more unseen card, which is one of these."""
        chance = self.chance
        elsewhere = sum([n * (1 - chance[rank]) for rank, n in copies.items()])
        for rank in copies:
            chance[rank] = min(NEARLY_SURE, chance[rank] + (1 - chance[rank]) / max(elsewhere, 1))

    def fit(self, copies: Copies, hidden: int) -> None:
        """Scale the chances so that they add up to the hand's hidden cards."""
        chance = self.chance
        expected = sum([n * chance[rank] for rank, n in copies.items()])
        scale = hidden / expected if expected else 0
        self.chance = {rank: min(NEARLY_SURE, share * scale) for rank, share in chance.items()}

    def see_exactly(self, rank: str, copies: int, extras: int) -> None:
        self.belief *= max(self.chance_of(rank, copies, extras), UNLIKELY)
        self.chance[rank] = 0.0

    def see_one(self, rank: str, copies: int) -> None:
        """One of the copies turns out to be in the hand."""
        some = 1 - (1 - self.chance[rank]) ** copies
        self.belief *= max(some, UNLIKELY)
        if copies > 1 and some > UNLIKELY:
            others = copies * self.chance[rank] / some - 1
            self.chance[rank] = max(others / (copies - 1), UNLIKELY)

    def see_choice(
        self, chosen: float, open_asks: float, secret_asks: dict[str, float], copies: Copies
    ) -> None:
        """Weigh an ask by its appeal, against that of the asks which were or might be legal.

        The more a rank would have appealed, the less likely it is that the player held it.
        """
        ranks = [
            (appeal, 1 - (1 - self.chance[rank]) ** copies[rank], rank)
            for rank, appeal in secret_asks.items()
            if self.chance[rank] and copies[rank]
        ]
        total = open_asks  # grows to the harmonic mean of the appeal of all legal asks
        for appeal, some, _ in sorted(ranks):
            total /= 1 - some * appeal / (total + appeal)
        self.belief *= chosen / total
        for appeal, some, rank in ranks:
            rest = total * (1 - some * appeal / (total + appeal))
            kept = rest / (rest + appeal)
            self.chance[rank] *= kept / (1 - some + some * kept)

    def chance_of(self, rank: str, copies: int, extras: int) -> float:
        if extras > copies:
            return 0.0
        share = self.chance[rank]
        return comb(copies, extras) * share**extras * (1 - share) ** (copies - extras)
