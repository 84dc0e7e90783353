"""A network of pipes that carries whole units. It knows nothing about cards."""


class Network:
    def __init__(self) -> None:
        self._supply: list[int] = []
        self._room: list[dict[int, int]] = []  # how much more can go from one node to another
        self._exits: list[int] = []  # the same as bit masks, which are quick to search

    def node(self, supply: int = 0) -> int:
        """A new node that must send this many units or, if negative, receive them."""
        self._supply.append(supply)
        self._room.append({})
        self._exits.append(0)
        return len(self._supply) - 1

    def pipe(self, start: int, end: int, capacity: int) -> None:
        self._room[start][end], self._room[end][start] = capacity, 0
        if capacity:
            self._exits[start] |= 1 << end

    def carried(self, start: int, end: int) -> int:
        return self._room[end].get(start, 0)

    def fill(self) -> bool:
        """Send every supply to a demand. Could it be done?"""
        supply = self._supply
        wanting = sum(1 << node for node, units in enumerate(supply) if units < 0)
        for start in range(len(supply)):
            while supply[start] > 0:
                end = self._send(start, wanting)
                if end is None:
                    return False
                supply[start] -= 1
                supply[end] += 1
                if not supply[end]:
                    wanting ^= 1 << end
        return not wanting

    def span(self, start: int, end: int) -> range:
        """Every amount that this pipe carries in some way of filling the network."""
        while self._reroute(end, start):
            pass
        least = self.carried(start, end)
        while self._reroute(start, end):
            pass
        return range(least, self.carried(start, end) + 1)

    def _reroute(self, start: int, end: int) -> bool:
        """Move one unit from start to end, and bring one back some other way."""
        if not self._room[start].get(end):
            return False
        direct = self._exits[end] & 1 << start
        self._exits[end] ^= direct
        found = self._send(end, 1 << start) is not None
        self._exits[end] |= direct
        if found:
            self._push(start, end)
        return found

    def _send(self, start: int, goals: int) -> int | None:
        """Send one unit by the shortest way to any of the goals, and say which it reached."""
        # The queue holds masks, so a node costs nothing until its turn, which most never get.
        exits, came_from, queue, unseen = self._exits, {}, [(start, 1 << start)], ~(1 << start)
        for parent, nodes in queue:
            while nodes:
                node = nodes.bit_length() - 1
                nodes ^= 1 << node
                if not (fresh := exits[node] & unseen):
                    continue
                came_from[node] = parent
                if fresh & goals:
                    end = goal = (fresh & goals).bit_length() - 1
                    came_from[goal] = node
                    while end != start:
                        self._push(came_from[end], end)
                        end = came_from[end]
                    return goal
                unseen ^= fresh
                queue.append((node, fresh))
        return None

    def _push(self, start: int, end: int) -> None:
        self._room[start][end] -= 1
        self._room[end][start] += 1
        self._exits[end] |= 1 << start
        if not self._room[start][end]:
            self._exits[start] &= ~(1 << end)
