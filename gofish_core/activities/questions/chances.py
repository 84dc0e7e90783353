"""The chance that a player has a rank, as a question. Each wrong choice is a known mistake."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import comb

from ...deduction import cases, certainties, deduce
from ...deduction.percent import chance
from ...engine import Refusal, View
from ...locale.late import late
from ...render.narration import Narrator
from ...render.reasons import Explanation, explain_whether, rest_of_hand
from .certain import MAYBE, Spot, about, certainty, where_to_look
from .question import Question

SHORT_LIST = 4  # choices
APART = 0.03  # nobody can be asked to choose between two nearer chances


def chance_of(view: View, spot: Spot, narrator: Narrator, place: int | None = None) -> Question:
    """`place` is how many choices come before the right one, if that matters.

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
    replies = {
        it: about(f"puzzle_chance.{thinking}", spot, narrator, chance=shown(it))
        for it, thinking in offered.items()
    }
    grounds, moves = why_likely(view, spot, narrator)
    replies[value] = f"{replies[value]} {grounds}"
    look = "look" if value == fresh_chance(view, spot) else "look_hard"
    return Question(
        about("puzzle_chance.question", spot, narrator),
        tuple(labels.values()),
        frozenset({labels[value]}),
        replies[value],
        replies=tuple(replies.values()),
        hints=(about(f"puzzle_chance.{look}", spot, narrator), where_to_look(moves, narrator)),
        moves=moves,
    )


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


def why_likely(view: View, spot: Spot, narrator: Narrator) -> Explanation:
    """Where a chance comes from, with the count if the position is small enough."""
    player, rank = spot
    text, moves = explain_whether(view, player, rank, narrator)
    if certainty(certainties(view), spot) != MAYBE:
        return Explanation(text, moves)
    if known := rest_of_hand(view, player, rank, narrator):
        text, moves = f"{text} {known.text}", tuple(sorted({*moves, *known.moves}))
    hands = cases(view, player)
    if hands and hands[0].counts:
        hits = sum(hand.ways for hand in hands if rank in hand.ranks)
        ways = sum(hand.ways for hand in hands)
        text += " " + about(f"puzzle.{hands[0].counts}", spot, narrator, hits=hits, ways=ways)
    return Explanation(text.strip(), moves)


def spelled(value: Fraction) -> str:
    """'6/13 (46%)', or the percentage alone where the fraction would not help."""
    percent = chance(value)
    return f"{value} ({percent})" if 1 < value.denominator < 1000 else percent
