"""Count the deals exactly, book by book, keeping track of the room left in each pile."""

from collections import defaultdict

from .layouts import Layouts, Pile

Ways = dict[int, int]  # for each tally: a number of cards for every pile, packed in one int
Weights = list[dict[tuple[int, int], float]]  # for each book, by pile and set of its cards


class _TooMuch(Exception):
    pass


def count(piles: list[Pile], books: list[Layouts], max_work: int) -> Weights | None:
    """How many deals put just those cards in that pile, or None if that is too much work."""
    try:
        return _Count(piles, books, max_work).weights()
    except _TooMuch:
        return None


class _Count:
    def __init__(self, piles: list[Pile], books: list[Layouts], max_work: int) -> None:
        self.books, self.work_left = books, max_work
        # Each pile's field has a spare top bit, which is borrowed if the pile is overfilled.
        width = max([6, *(pile.size for pile in piles)]).bit_length() + 1
        self.shifts = [width * at for at in range(len(piles))]
        self.spare = sum(1 << shift + width - 1 for shift in self.shifts)
        self.room = sum(pile.size << at for pile, at in zip(piles, self.shifts, strict=True))

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise _TooMuch

    def weights(self) -> Weights:
        walks = [self._walk(book) for book in self.books]
        order = sorted(range(len(walks)), key=lambda index: len(walks[index][1]))
        if not order:
            return []
        *firsts, last = order
        spare = self.spare
        rooms: list[Ways] = [{self.room | spare: 1}]
        for index in firsts:
            tallies = walks[index][1].items()
            self._spend(len(rooms[-1]) * len(tallies))
            after: Ways = defaultdict(int)
            for room, ways in rooms[-1].items():
                for tally, more in tallies:
                    if (left := room - tally) & spare == spare:
                        after[left] += ways * more
            rooms.append(after)

        # The last book has to fill exactly the room that is left.
        others = {last: {room ^ spare: ways for room, ways in rooms.pop().items()}}
        finishes = {tally | spare: ways for tally, ways in walks[last][1].items()}
        for index in reversed(firsts):
            tallies, rest = walks[index][1].items(), defaultdict[int, int](int)
            earlier: Ways = defaultdict(int)
            for room, ways in rooms.pop().items():
                for tally, more in tallies:
                    if finish := finishes.get(room - tally):
                        earlier[room] += more * finish
                        rest[tally] += ways * finish
            others[index], finishes = rest, earlier
        return [self._walk_back(it, walks[at], others[at]) for at, it in enumerate(self.books)]

    def _walk(self, book: Layouts) -> list[Ways]:
        """For each node, the ways to get there with each tally."""
        tables: list[Ways] = [defaultdict(int) for _ in range(book.nodes)]
        tables[0][0] = 1
        for at, edges in book.layers.items():
            self._spend(2 * sum(len(tables[edge.start]) for edge in edges))
            for start, end, taken, _ in edges:
                table, step = tables[end], taken << self.shifts[at]
                for tally, ways in tables[start].items():
                    table[tally + step] += ways
        return tables

    def _walk_back(
        self, book: Layouts, walk: list[Ways], others: Ways
    ) -> dict[tuple[int, int], float]:
        """`others` has the ways to lay the other books, for each tally of this one."""
        finishes: list[Ways] = [defaultdict(int) for _ in range(book.nodes)]
        finishes[1] = others
        weights: dict[tuple[int, int], float] = defaultdict(int)
        for at, edges in reversed(book.layers.items()):
            for start, end, taken, cards in edges:
                step, onward = taken << self.shifts[at], finishes[end]
                for tally, ways in walk[start].items():
                    if finish := onward.get(tally + step):
                        finishes[start][tally] += finish
                        weights[at, cards] += ways * finish
        return weights
