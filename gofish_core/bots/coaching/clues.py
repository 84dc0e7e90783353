"""What the coach remembers of a game, and on which move it happened. Moves count from 1."""

from collections import Counter

from ...engine import Ask, Rule, View
from ...engine.cards import SUITS
from ...engine.events import Asked, Booked, Drew, HandedOver, Showed


class Clues:
    """What a player who listens knows on their turn, without counting deals."""

    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise ValueError("The coach can only advise a seat, and not a spectator.")
        self.me, self.ocean, self.players = view.seat, view.ocean_size, view.players
        self.held = Counter(card.rank for card in view.hand)
        self.sizes = view.hand_sizes
        seats = range(view.players)
        # For each seat and rank: how many it must hold, and the moves that showed them.
        self._known: list[dict[str, int]] = [{} for _ in seats]
        self._shown: list[dict[str, tuple[int, ...]]] = [{} for _ in seats]
        self._had_none: list[dict[str, int]] = [{} for _ in seats]
        self._draws: list[list[tuple[int, str]]] = [[] for _ in seats]  # a move, and its ask
        self._guesses: list[list[int]] = [[] for _ in seats]
        self._careless: set[int] = set()  # seen to pass over a sure catch
        self._listen(view)
        self.someone_listens = any(it != self.me and it not in self._careless for it in seats)

    def known(self, seat: int, rank: str) -> int:
        """How many cards of the rank the whole table knows that the seat holds."""
        return self._known[seat].get(rank, 0)

    def is_secret(self, rank: str) -> bool:
        return rank not in self._known[self.me]

    def with_others(self, rank: str) -> int:
        """How many cards of the rank the other players are known to hold."""
        return sum([known.get(rank, 0) for known in self._known]) - self.known(self.me, rank)

    def shown_on(self, seat: int, rank: str) -> tuple[int, ...]:
        return self._shown[seat].get(rank, ())

    def had_none_on(self, ask: Ask) -> int:
        """The last move on which the player said no or handed them all over, or else 0."""
        return self._had_none[ask.target].get(ask.wanted, 0)

    def draws_since(self, ask: Ask, move: int) -> list[int]:
        """The moves, from this one on, on which the player drew a card that might be the rank."""
        return [at for at, asked in self._draws[ask.target] if at >= move and asked != ask.wanted]

    def let_go_on(self, ask: Ask) -> list[int]:
        """The moves on which the player guessed, and could have asked for my cards of the rank."""
        shown = self.shown_on(self.me, ask.wanted)
        return [at for at in self._guesses[ask.target] if at > shown[0]] if shown else []

    def unseen(self, rank: str) -> int:
        """How many cards of the rank are neither mine nor known to be in a hand."""
        return len(SUITS) - self.held[rank] - self.with_others(rank)

    def might_be(self, ask: Ask, since: int = 0) -> int:
        """How many of the player's unknown cards might be the rank, if they had none `since`."""
        unknown = self.sizes[ask.target] - sum(self._known[ask.target].values())
        since = max(since, self.had_none_on(ask))
        return min(unknown, len(self.draws_since(ask, since))) if since else unknown

    def must_miss(self, ask: Ask) -> bool:
        return not self.known(*ask) and not (self.unseen(ask.wanted) and self.might_be(ask))

    def _listen(self, view: View) -> None:
        move, asker, wanted, drew = 0, -1, "", False
        for event in view.events:
            if type(event) is Asked:
                move, asker, wanted = move + 1, event.player, event.wanted
                if move > view.scripted and not self.known(event.target, wanted):
                    self._guess(asker, move)
                if not self.known(asker, wanted):
                    self._show(asker, wanted, 1, move)
                self._part_with(event.target, wanted, move)
            elif type(event) is HandedOver:
                self._show(asker, wanted, len(event.cards), move)
            elif type(event) is Showed:
                self._show(asker, wanted, 1, move)
            elif type(event) is Booked:
                self._part_with(event.player, event.book, move)
            elif type(event) is Drew:
                fished = event.rule is Rule.GO_FISH
                self._draws[event.player].append((move, wanted if fished else ""))
            if drew and (type(event) is Showed or type(event) is Booked):
                self._draws[event.player].pop()  # everyone saw what it was
            drew = type(event) is Drew

    def _guess(self, seat: int, move: int) -> None:
        self._guesses[seat].append(move)
        theirs = self._known[seat]
        for known in self._known:
            if known is not theirs and not known.keys().isdisjoint(theirs):
                self._careless.add(seat)

    def _show(self, seat: int, rank: str, cards: int, move: int) -> None:
        self._known[seat][rank] = self.known(seat, rank) + cards
        if move not in (shown := self.shown_on(seat, rank)):
            self._shown[seat][rank] = (*shown, move)

    def _part_with(self, seat: int, rank: str, move: int) -> None:
        self._known[seat].pop(rank, None)
        self._shown[seat].pop(rank, None)
        self._had_none[seat][rank] = move
