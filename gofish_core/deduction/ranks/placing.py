"""The ledger as a network: each way to fill it is a way to place the unseen cards."""

from ..certain import Contradiction, Spans
from ..flow import Network
from .ledger import Hand, Ledger, members


class Placing:
    """Each slot, and each ocean card, flows to a rank: through a demand, or as an extra card."""

    def __init__(self, ledger: Ledger) -> None:
        self._network = network = Network()
        self._ranks = {rank: network.node(-copies) for rank, copies in ledger.unplaced.items()}
        self._slots: list[list[int]] = []
        self._takers: list[list[tuple[str, int]]] = []  # each node that a hand's slots can feed
        self._inlets: list[dict[str, int]] = []  # where a hand's slots come in as extras...
        self._outlets: list[dict[str, int]] = []  # ...and where these go on to their rank
        for hand in ledger.hands:
            self._add(hand)
        self._ocean = network.node(ledger.ocean_size)
        for rank, node in self._ranks.items():
            network.pipe(self._ocean, node, ledger.unplaced[rank])
        if not network.fill():
            raise Contradiction.as_is(
                "No way of dealing the cards fits everything that has happened."
            )

    def _add(self, hand: Hand) -> None:
        network = self._network
        slots = [network.node(1) for _ in hand.slots]
        takers, inlets, outlets = [], {}, {}

        def feed(window: int, rank: str, node: int) -> int:
            for slot in members(window):
                network.pipe(slots[slot], node, 1)
            takers.append((rank, node))
            return node

        for demand in hand.demands():
            feed(demand.window, demand.rank, network.node(-demand.extras))
        for rank, tally in hand.open.items():
            if not (tally.window and tally.extras) and not hand.just_drawn:
                continue
            node = inlets[rank] = feed(tally.window, rank, network.node())
            limit = tally.extras
            if hand.just_drawn:  # it joins after the limit, since it may complete a book
                node = feed(hand.just_drawn, rank, network.node())
                network.pipe(inlets[rank], node, limit)
                limit += 1
            network.pipe(node, self._ranks[rank], limit)
            outlets[rank] = node
        self._slots.append(slots)
        self._takers.append(takers)
        self._inlets.append(inlets)
        self._outlets.append(outlets)

    def extras(self, player: int) -> Spans:
        """How many cards of each rank the player could hold, beyond the known ones."""
        outlets = self._outlets[player]
        return {
            rank: self._network.span(outlets[rank], node) if rank in outlets else range(1)
            for rank, node in self._ranks.items()
        }

    def ocean(self) -> Spans:
        return {rank: self._network.span(self._ocean, node) for rank, node in self._ranks.items()}

    def could_be_extra(self, player: int, slot: int, rank: str) -> bool:
        if rank not in self._outlets[player]:
            return False
        ways_in = {self._inlets[player][rank], self._outlets[player][rank]}
        return any(1 in self._network.span(self._slots[player][slot], node) for node in ways_in)

    def example(self) -> list[str]:
        """One placing that fits: a rank for every slot, hand by hand, and then the ocean."""
        carried = self._network.carried
        return [
            next(rank for rank, node in takers if carried(slot, node))
            for slots, takers in zip(self._slots, self._takers, strict=True)
            for slot in slots
        ] + [rank for rank, node in self._ranks.items() for _ in range(carried(self._ocean, node))]
