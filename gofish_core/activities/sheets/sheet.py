"""What is to be printed, as a value that is checked once and travels in a link."""

import unicodedata
from dataclasses import dataclass, fields
from typing import Any

from ...engine import Game, Refusal, Rules, saves
from ...engine.rules import STANDARD
from ...render.narration import WORDINGS, phrases
from .. import links
from ..activity import one_of
from ..drafts import MAX_TITLE
from ..puzzles.puzzle import LEVELS

FORMAT = "gofish-sheet"
PAGE, KEY = "sheets.ipynb", "sheets"
KINDS: tuple[str, ...] = tuple(phrases()["sheet_kinds"])
SEEDS = range(1_000_000)
# The second passes over puzzles whose key has no plain reason. The third also evens out where
# the right choices are.
EDITIONS = (1, 2, 3)


def bad_seed() -> Refusal:
    return Refusal("The seed must be a whole number from 0 to {most}.", most=SEEDS[-1])


@dataclass(frozen=True)
class Sheet:
    """Each kind reads only the options that bear on it, and keeps the rest for the next kind."""

    kind: str = "rules"
    rules: Rules = STANDARD
    players: int | None = None  # any number
    wording: str = "ocean"
    young: bool = False  # numerals and ten-frames in place of suits
    title: str = ""
    level: int = 1
    seed: int = 1
    edition: int = EDITIONS[-1]  # of the puzzles, so that a stored link finds the sheet it printed

    def __post_init__(self) -> None:
        one_of(self.kind, KINDS, "sheet")
        one_of(self.wording, WORDINGS, "wording")
        if not isinstance(self.rules, Rules):
            raise Refusal.as_is('Give the rules as Rules, such as Rules.named("pairs").')
        if self.players is not None:
            self.rules.check_players(self.players)
            Game.deal(self.players, 0, self.rules)
        if type(self.young) is not bool:
            raise Refusal.as_is("young must be True or False.")
        if type(self.level) is not int or self.level not in LEVELS:
            raise Refusal("The level must be 1, 2 or 3.")
        if type(self.seed) is not int or self.seed not in SEEDS:
            raise bad_seed()
        if type(self.edition) is not int or self.edition not in EDITIONS:
            raise Refusal("The edition must be 1, 2 or 3.")
        if type(self.title) is not str or len(self.title) > MAX_TITLE:
            raise Refusal("The title must be text of at most {most} characters.", most=MAX_TITLE)
        if any(unicodedata.category(letter) == "Cs" for letter in self.title):
            raise Refusal("The title has a character that can't be shown. Type it again.")

    def saved(self) -> dict[str, Any]:
        chosen = {it.name: vars(self)[it.name] for it in fields(self)}
        return saves.stamped(FORMAT, sheet=chosen | {"rules": self.rules.changes()})

    @classmethod
    def read(cls, data: object) -> "Sheet":
        saved = saves.check_stamp(data, FORMAT)
        with saves.reading("link"):
            chosen = {"edition": EDITIONS[0]} | saved["sheet"]
            return cls(**chosen | {"rules": Rules(**chosen["rules"])})


def sheet_link(kind: str, **choices: Any) -> str:
    """A link that opens one sheet, ready to print. The choices are the fields of `Sheet`."""
    return f"{PAGE}#{KEY}={links.pack(Sheet(kind, **choices).saved())}"


def print_links(rules: Rules, players: int, title: str) -> dict[str, str]:
    """The buttons that print a game which someone has just made."""
    return {
        label: sheet_link(kind, rules=rules, players=players, title=title)
        for kind, label in phrases()["sheet_buttons"].items()
    }
