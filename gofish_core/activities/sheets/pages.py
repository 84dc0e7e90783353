"""Each kind of sheet as printed pages, drawn from the engine's rules and the solver's answers."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup

from ...engine import Card, Cards, Rules
from ...engine.card_names import member_name, rank_name
from ...engine.cards import SUITS
from ...locale.direction import capitalised
from ...render.families import family_of
from ...render.looks import Look, letters, look_of
from ...render.narration import phrase, phrases, saying
from ...render.rule_text import rule_sentences, rule_words
from ...render.templating import render
from ..puzzles.finder import find_puzzle
from ..puzzles.puzzle import Puzzle, level_name, story
from .sheet import EDITIONS, Sheet
from .trees import sheet_trees

CARDS_A_PAGE = 9
PUZZLES = 6  # on a worksheet: the finder takes its kinds in turn, so each comes up
PUZZLES_A_PAGE = {1: 3, 2: 2, 3: 2}  # by level, as the stories grow longer
TREES_A_PAGE = 2
USUAL_PLAYERS = 4
_say = saying("sheets")


class GridLine(NamedTuple):
    label: str
    cards: tuple[str, ...]  # to circle or cross out, where an ask names one card


def pages(sheet: Sheet) -> list[Markup]:
    return _MAKERS[sheet.kind](sheet)


def players_on(sheet: Sheet) -> int | None:
    """The number chosen, or a usual one. A rule card leaves it open if any number can play."""
    sizes = list(sheet.rules.dealable_counts)
    if sheet.players or (sheet.kind == "rules" and sizes == list(sheet.rules.player_counts)):
        return sheet.players
    return min(sizes, key=lambda size: abs(size - USUAL_PLAYERS), default=None)


def game_name(rules: Rules) -> str:
    if look_of(rules).home_made:
        return _say("words")
    name = _say("game") if rules.variant == "standard" else _variant_name(rules)
    return name if rules == Rules.named(rules.variant) else _say("changed", game=name)


@lru_cache(maxsize=8)
def worksheet_puzzles(level: int, seed: int, edition: int = EDITIONS[-1]) -> tuple[Puzzle, ...]:
    """No two seeds share a puzzle's seed."""

    def accept(puzzle: Puzzle) -> bool:
        return edition == EDITIONS[0] or all(map(puzzle.is_plain, puzzle.right))

    seeds = range(seed * PUZZLES, (seed + 1) * PUZZLES)
    return tuple(find_puzzle(level, it, accept, placed=edition > EDITIONS[1]) for it in seeds)


def _variant_name(rules: Rules) -> str:
    return str(phrases()["house_starts"][rules.variant])


def _title(sheet: Sheet) -> str:
    return sheet.title.strip() or game_name(sheet.rules)


def _caption(card: Card, look: Look) -> str:
    """A card's name, where its face would otherwise rely on colour or on knowing the picture."""
    face = look.card(card)
    if face.word or face.ten_frame:
        return ""
    if card.suit in SUITS:
        suit = phrases()["sheets"]["suits"][SUITS.index(card.suit)]
        return _say("card", rank=rank_name(card.rank), suit=suit)
    return look.chip(card)


def _a_book(rules: Rules) -> Cards:
    laid_down = rules.pack.book_in(rules.deck, rules.ranks[len(rules.ranks) // 3])
    return laid_down or next(iter(rules.pack.groups.values()))


def _rule_card(sheet: Sheet) -> list[Markup]:
    rules, book = sheet.rules, _a_book(sheet.rules)
    return [
        render(
            "sheets/rules",
            title=_title(sheet),
            lines=rule_sentences(rules, sheet.wording, players_on(sheet)),
            look=look_of(rules, sheet.young),
            book=book,
            book_word=phrase(rules, "sheets", "book").format(**rule_words(rules, sheet.wording)),
            book_name=rules.pack.book_name(rules.pack.book_of(book[0])),
        )
    ]


def _grid_lines(look: Look) -> list[GridLine]:
    rules = look.rules
    if not (shelves := family_of(rules).shelves()):
        return [GridLine(look.wanted(rank), ()) for rank in rules.ranks]

    def short(card: Card, group: Cards) -> str:
        if card.rank == "Joker":
            return _say(f"joker_{card.suit.lower()}")
        if card.suit == group[0].suit == group[1].suit:
            return card.rank
        return card.suit if card.suit in SUITS else member_name(card.suit)

    return [
        GridLine(look.label(name), tuple(short(card, group) for card in group))
        for name, group in shelves.items()
    ]


def _grid(sheet: Sheet) -> list[Markup]:
    rules, words = sheet.rules, phrases()["wording"][sheet.wording]
    elsewhere = [] if rules.deal == "all" else [capitalised(words["ocean"])]
    return [
        render(
            "sheets/grid",
            title=_title(sheet),
            lines=_grid_lines(look_of(rules, sheet.young)),
            places=[""] * (players_on(sheet) or USUAL_PLAYERS) + elsewhere,
            letters=letters,
            down=look_of(rules).ranks_down,
            how=phrase(rules, "sheets", "grid"),
        )
    ]


def _cut_outs(sheet: Sheet) -> list[Markup]:
    look = look_of(sheet.rules, sheet.young)
    cards = [(card, _caption(card, look)) for card in sheet.rules.deck]
    return [
        render("sheets/cards", cards=cards[first : first + CARDS_A_PAGE], look=look)
        for first in range(0, len(cards), CARDS_A_PAGE)
    ]


def seed_mark(seed: int, edition: int) -> str:
    """Paper has no link, so it says which edition's puzzles its seed stands for."""
    if edition == EDITIONS[0]:
        return str(seed)
    return _say("revised" if edition == EDITIONS[1] else "edition", seed=seed, edition=edition)


def _printed_seed(sheet: Sheet) -> str:
    """The second edition left most seeds' puzzles as they were, and those bear no mark."""
    puzzles = partial(worksheet_puzzles, sheet.level, sheet.seed)
    is_unchanged = sheet.edition == EDITIONS[1] and puzzles(EDITIONS[0]) == puzzles(EDITIONS[1])
    return seed_mark(sheet.seed, EDITIONS[0] if is_unchanged else sheet.edition)


def _puzzle_page(template: str, sheet: Sheet, places: Sequence[int], **more: object) -> Markup:
    puzzles = worksheet_puzzles(sheet.level, sheet.seed, sheet.edition)
    return render(
        template,
        puzzles=[(place + 1, puzzles[place]) for place in places],
        level=level_name(sheet.level),
        seed=_printed_seed(sheet),
        **more,
    )


def _worksheet(sheet: Sheet) -> list[Markup]:
    each = PUZZLES_A_PAGE[sheet.level]
    return [
        _puzzle_page(
            "sheets/worksheet",
            sheet,
            range(first, first + each),
            story=story,
            reminder=_say("reminder"),
        )
        for first in range(0, PUZZLES, each)
    ]


def _key(sheet: Sheet) -> list[Markup]:
    return [_puzzle_page("sheets/key", sheet, range(PUZZLES))]


def _trees(sheet: Sheet, filled: bool) -> list[Markup]:
    trees = list(enumerate(sheet_trees(sheet.level, sheet.seed), 1))
    return [
        render(
            "sheets/trees",
            trees=trees[first : first + TREES_A_PAGE],
            filled=filled,
            level=level_name(sheet.level),
            seed=sheet.seed,
            how=phrases()["trees"]["how"],
            story=story,
        )
        for first in range(0, len(trees), TREES_A_PAGE)
    ]


_MAKERS: dict[str, Callable[[Sheet], list[Markup]]] = {
    "rules": _rule_card,
    "grid": _grid,
    "worksheet": _worksheet,
    "key": _key,
    "trees": partial(_trees, filled=False),
    "tree_key": partial(_trees, filled=True),
    "cards": _cut_outs,
}
