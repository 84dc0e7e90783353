"""Any rules, written out completely in sentences that a family can play from."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..engine import Rules
from ..engine.card_names import member_name, plural, rank_name
from ..engine.cards import RANKS
from ..engine.decks import HIGH, LOW, MEMBERS
from ..engine.rules import STANDARD
from ..locale import either
from ..locale.direction import authored, capitalised, isolated, joined
from .families import family_of
from .looks import look_of
from .narration import Narrator, listed, phrase, phrases

_Choice = tuple[str, str, dict[str, object]]  # a topic, one of its sentences, and its facts


class RuleLine(NamedTuple):
    heading: str
    sentence: str


def rule_sentences(
    rules: Rules, wording: str = "ocean", players: int | None = None
) -> list[RuleLine]:
    """Each topic that applies, in the order of play. With `players`, the rules for that table."""
    return list(rules_by_topic(rules, wording, players).values())


def differing(rules: Rules, wording: str = "ocean", players: int | None = None) -> frozenset[str]:
    """The headings under which these rules are not the standard game's."""
    usual = rule_sentences(
        STANDARD, wording, players if players in STANDARD.player_counts else None
    )
    lines = rule_sentences(rules, wording, players)
    return frozenset(line.heading for line in lines if line not in usual)


def rule_words(rules: Rules, wording: str) -> dict[str, str]:
    """A language's usual word for a book may mean four cards, so a book of two has its own."""
    of_two = phrases()["book_of_two"][wording] if rules.book_size == 2 else {}
    return {**phrases()["wording"][wording], **of_two}


def rules_by_topic(
    rules: Rules, wording: str = "ocean", players: int | None = None
) -> dict[str, RuleLine]:
    """The same lines under keys, such as "ask", that don't change with the wording."""
    words = rule_words(rules, wording)
    words["group"] = Narrator(rules, (), wording).words["rank"]
    words["Books"] = capitalised(words["books"])
    counts = (rules.dealable_counts or rules.player_counts) if players is None else (players,)
    text = partial(phrase, rules, "rule_text")
    said: dict[str, list[str]] = {}
    for topic, key, facts in (
        *_setting_up(rules, counts),
        *_a_turn(rules),
        *_scoring(rules, counts),
    ):
        said.setdefault(topic, []).append(text(topic, key).format_map({**words, **facts}))
    return {
        topic: RuleLine(text(topic, "heading").format(**words), joined(" ", sentences))
        for topic, sentences in said.items()
    }


def _say(topic: str, key: str, **facts: object) -> _Choice:
    return topic, key, facts


def _setting_up(rules: Rules, counts: Sequence[int]) -> Iterator[_Choice]:
    if len(counts) > 2:
        yield _say("players", "span", fewest=counts[0], most=counts[-1])
    else:
        yield _say("players", "count", counts=either(counts))
    if family_of(rules).badges:
        yield _say("players", "teams")
    yield from _cards(rules)
    yield from _deal(rules, counts)
    yield _say("deal", "start")


def _cards(rules: Rules) -> Iterator[_Choice]:
    count, look = len(rules.deck), look_of(rules)
    kept = [rules.pack.many(rank) for rank in rules.ranks]
    if look.named:
        ranks, members = [*map(look.wanted, rules.ranks)], [*map(member_name, MEMBERS)]
        names = {"ranks": listed(ranks), "names": listed(kept), "members": listed(members)}
        yield _say("cards", "named", count=count, **names)
        return
    suited = sum(card.rank in RANKS for card in rules.deck)
    left_out = [plural(rank) for rank in RANKS if rank not in rules.ranks]
    if not left_out:
        yield _say("cards", "whole", count=suited)
    elif len(left_out) < len(kept):
        yield _say("cards", "without", count=suited, names=listed(left_out))
    else:
        yield _say("cards", "only", count=suited, names=listed(kept))
    if suited < count:
        yield _say("cards", "jokers")
    if look.numerals and "A" in rules.ranks:
        yield _say("cards", "ace_is_one")


def _deal(rules: Rules, counts: Sequence[int]) -> Iterator[_Choice]:
    if rules.deal == "all":
        yield _say("deal", "all")
        if any(len(rules.deck) % players for players in counts):
            yield _say("deal", "uneven")
        return
    many, few = rules.cards_each(counts[0]), rules.cards_each(counts[-1])
    if many != few:
        yield _say("deal", "usual", many=many, few=few)
    else:
        yield _say("deal", "single" if many == 1 else "fixed", count=many)
    none_left = all(sum(rules.hand_sizes(players)) == len(rules.deck) for players in counts)
    yield _say("deal", "no_rest" if none_left else "rest")


def _a_turn(rules: Rules) -> Iterator[_Choice]:
    yield _say("ask", "what")
    yield _say("ask", "whom")
    if rules.question:
        yield _say("ask", "question", question=isolated(authored(rules.question)))
    yield _say("hit", "give")
    yield _say("miss", "nothing" if rules.deal == "all" else "fish")
    if rules.deal != "all":
        yield _say("lucky", rules.lucky_draw)
    yield _say("turn", rules.after_miss)


def _scoring(rules: Rules, counts: Sequence[int]) -> Iterator[_Choice]:
    can_tie = any(map(rules.can_tie, counts))
    if family_of(rules).badges:
        yield from _claiming(rules)
        if can_tie:
            yield _say("end", "tie")
        return
    yield _say("book", "makes")
    yield _say("book", "lay")
    if rules.ends == "first empty":
        yield _say("empty", "ends")
        yield _say("end", "first_hand" if rules.deal == "all" else "first_empty")
    else:
        if rules.deal == "all":
            yield _say("empty", "out")
        else:
            yield _say("empty", f"{rules.empty_hand}, {rules.refill}")
            yield _say("empty", "sit_out")
        yield _say("end", "last", count=rules.total_books)
    yield _say("end", "most" if can_tie else "most_alone")


def _claiming(rules: Rules) -> Iterator[_Choice]:
    halves = ([rank_name(rank) for rank in half if rank in rules.ranks] for half in (LOW, HIGH))
    match [listed(half) for half in halves if half]:
        case [low, high]:
            yield _say("book", "halves", low=low, high=high)
        case [only]:
            yield _say("book", "half", names=only)
    if "8" in rules.ranks:
        yield _say("book", "ninth")
    yield _say("claim", "how")
    yield _say("score", "right")
    yield _say("score", rules.muddled_claim)
    yield _say("empty", "teams")
    yield _say("end", "teams", count=rules.total_books)
