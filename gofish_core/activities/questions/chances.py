"""Questions about chance: how likely a player is to have a rank, and the likeliest ask."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import comb

from ...deduction import cases, certainties, deduce
from ...deduction.percent import chance
from ...engine import Ask, Refusal, View
from ...locale.late import late
from ...render.narration import Narrator
from ...render.reasons import Explanation, Proof, ProofStep, explain_whether, rest_of_hand
from .argument import argued
from .certain import MAYBE, Spot, about, arguing, asks_in_full, certainty, explained
from .question import Question

SHORT_LIST = 4  # choices
APART = 0.03  # nobody can be asked to choose between two nearer chances


def chance_of(view: View, spot: Spot, narrator: Narrator, place: int | None = None) -> Question:
    """Each wrong choice is a known mistake.

    `place` is how many choices come before the right one, if that matters.
    Raises `Refusal` if the card is certain either way, or its chance is only an estimate.
    """
    odds = deduce(view)
    if odds.least(*spot) or not odds.most(*spot):
        raise Refusal.as_is(narrator.say("asking.certain"))
    if not odds.exact:
        raise Refusal.as_is(narrator.say("asking.estimate"))
    value = Fraction(odds.holds(*spot))
    # If the answer has no handy fraction then no choice shows one, or it would stand out.
    shown = spelled if spelled(value) != chance(value) else chance
    offered = _offered(view, spot, value, place)
    labels = {it: late(partial(shown, it), spelled(it)) for it in offered}
    whys: dict[str, Explanation] = {
        labels[it]: Explanation(about(f"puzzle_chance.{key}", spot, narrator, chance=shown(it)), ())
        for it, key in offered.items()
    }
    right, grounds = labels[value], why_likely(view, spot, narrator)
    argument = argued(view, spot, [*grounds.steps, ProofStep(whys[right].text)])
    whys[right] = Explanation(f"{whys[right].text} {grounds.text}", grounds.moves)
    look = "look" if value == fresh_chance(view, spot) else "look_hard"
    text, hint = (about(f"puzzle_chance.{it}", spot, narrator) for it in ("question", look))
    return arguing(explained(text, whys, [right], hint, narrator), argument)


def likeliest_ask(view: View, narrator: Narrator) -> Question:
    """Which ask is likeliest to catch?"""
    asks, chances, likeliest = asks_in_full(view, narrator), catches(view), likeliest_asks(view)

    def why(ask: Ask) -> Explanation:
        key = "right" if ask in likeliest else "wrong"
        verdict = narrator.say(f"puzzle_likeliest.{key}", chance=chance(chances[ask]))
        grounds, moves = why_likely(view, ask, narrator)
        return Explanation(f"{verdict} {grounds}".strip(), moves)

    whys = {label: why(ask) for label, ask in asks.items()}
    right = [label for label, ask in asks.items() if ask in likeliest]
    look = "look_hard" if counting_misleads(view) else "look"
    text, hint = (narrator.say(f"puzzle_likeliest.{it}") for it in ("question", look))
    best = asks[right[0]]
    verdict = narrator.say("puzzle_likeliest.right", chance=chance(chances[best]))
    argument = argued(view, best, [*why_likely(view, best, narrator).steps, ProofStep(verdict)])
    return arguing(explained(text, whys, right, hint, narrator), argument)


def catches(view: View) -> dict[Ask, Fraction]:
    """Each legal ask's chance of a catch."""
    odds = deduce(view)
    return {ask: Fraction(odds.holds(*ask)) for ask in view.legal_asks()}


def likeliest_asks(view: View) -> list[Ask]:
    return _highest(catches(view))


def counting_misleads(view: View) -> bool:
    """Can counting the cards in sight, and ignoring the moves, lead to the wrong ask?"""
    favourites = _highest({ask: fresh_chance(view, ask) for ask in view.legal_asks()})
    return not set(favourites) <= set(likeliest_asks(view))


def _highest(chances: dict[Ask, Fraction]) -> list[Ask]:
    return [ask for ask in chances if chances[ask] == max(chances.values())]


def _offered(view: View, spot: Spot, value: Fraction, place: int | None) -> dict[Fraction, str]:
    """Each choice, smallest first, and the thinking that leads to it."""
    candidates = {
        "right": value,
        "fresh": fresh_chance(view, spot),
        "one_card": fresh_chance(view, spot, cards=1),
        "even": Fraction(1, 2),
        "reversed": 1 - value,
        "never": Fraction(0),
        "always": Fraction(1),
    }
    offered: dict[Fraction, str] = {}
    for thinking, candidate in candidates.items():
        is_apart = all(abs(candidate - it) > APART for it in offered)
        if is_apart and has_room(sorted([*offered, candidate]), value, place):
            offered[candidate] = thinking
    return dict(sorted(offered.items()))


def has_room(choices: Sequence[object], right: object, place: int | None) -> bool:
    """Can a short list hold all of these, in this order, with the right one in its place?"""
    if place is None:
        return len(choices) <= SHORT_LIST
    before = choices.index(right)
    return before <= place and len(choices) - before <= SHORT_LIST - place


def fresh_chance(view: View, spot: Spot, cards: int | None = None) -> Fraction:
    """The chance if the hand had just been dealt from all the cards that the viewer can't see."""
    player, rank = spot
    hidden = view.ocean_size + sum(view.hand_sizes) - len(view.hand)
    booked = sum(books.count(rank) for books in view.books) * view.rules.book_size
    elsewhere = [card for card in view.rules.deck if card not in view.hand]
    copies = sum(card.rank == rank for card in elsewhere) - booked
    cards = cards or view.hand_sizes[player]
    return 1 - Fraction(comb(hidden - copies, cards), comb(hidden, cards))


def why_likely(view: View, spot: Spot, narrator: Narrator) -> Proof:
    """Where a chance comes from, with the count if the position is small enough."""
    player, rank = spot
    proof = explain_whether(view, player, rank, narrator)
    if certainty(certainties(view), spot) != MAYBE:
        return proof
    known = rest_of_hand(view, player, rank, narrator)
    steps = [*proof.steps, *(known.steps if known else ())]
    hands = cases(view, player)
    if hands and hands[0].counts:
        hits = sum(hand.ways for hand in hands if rank in hand.ranks)
        ways = sum(hand.ways for hand in hands)
        count = about(f"puzzle.{hands[0].counts}", spot, narrator, hits=hits, ways=ways)
        steps.append(ProofStep(count))
    return Proof.of(steps)


def spelled(value: Fraction) -> str:
    """'6/13 (46%)', or the percentage alone where the fraction would not help."""
    percent = chance(value)
    return f"{value} ({percent})" if 1 < value.denominator < 1000 else percent
