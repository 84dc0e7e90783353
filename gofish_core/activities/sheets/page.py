"""The sheets page: choose a sheet and its options, see its pages, and print them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ...engine import Refusal, Rules, saves
from ...engine.rules import VARIANTS
from ...render.looks import look_of
from ...render.narration import phrases
from ...render.templating import render
from .. import links
from ..activity import Activity, one_of
from ..drafts import MAX_TITLE, number
from ..own_lesson.own_lesson import OwnLesson
from ..puzzles.puzzle import LEVELS, level_name
from .lesson_sheet import LESSON_KINDS, LessonSheet
from .pack import PARTS, Pack
from .pages import pages, players_on, seed_mark
from .sheet import EDITIONS, FORMAT, KEY, KINDS, SEEDS, Sheet, bad_seed

OWN = "own"
GAMES = {
    **{name: Rules.named(name) for name in VARIANTS},
    "short": Rules("A 2 3 4 5 6 7 8", hand_size=4),
    "quick": Rules("2 3 4 5 6 7", book_size=2, hand_size=4),
}
_FACES = ("suits", "numerals")


def sheets() -> "Sheets":
    """The page of things to print, open at the standard game's rule card."""
    return Sheets(Sheet())


def lesson_sheets(own: OwnLesson) -> "Sheets":
    """Only this lesson's worksheet and key."""
    return Sheets(Sheet("worksheet"), lesson=LessonSheet(own), kinds=LESSON_KINDS)


@dataclass(frozen=True)
class Sheets(Activity):
    sheet: Sheet
    own: Rules | None = None  # from a link; kept so that trying another game loses nothing
    lesson: LessonSheet | None = None  # the worksheet and the key are then its own
    pack: Pack | None = None  # shown in place of the sheet
    kinds: tuple[str, ...] = field(default=KINDS, repr=False)

    @property
    def key(self) -> str:
        return KEY

    @property
    def games(self) -> dict[str, Rules]:
        return GAMES | ({OWN: self.own} if self.own else {})

    def _with(self, **changes: Any) -> Self:
        return replace(self, sheet=replace(self.sheet, **changes))

    def _with_puzzles(self, **changes: int) -> Self:
        changed = self._with(**changes)
        return self if changed == self else changed._with(edition=EDITIONS[-1])

    def on_kind(self, name: str) -> Self:
        return replace(self._with(kind=one_of(name, self.kinds, "sheet")), pack=None)

    def on_part(self, name: str) -> Self:
        """Leaves it out of the pack, or puts it back."""
        pack, part = self.pack, one_of(name, PARTS, "sheet")
        return replace(self, pack=pack and replace(pack, left_out=pack.left_out ^ {part}))

    def on_game(self, value: str) -> Self:
        rules = self.games[one_of(value, self.games, "game")]
        players = self.sheet.players if self.sheet.players in rules.dealable_counts else None
        return self._with(rules=rules, players=players, young=value == "quick")

    def on_players(self, value: str) -> Self:
        return self._with(players=number(value) if value else None)

    def on_wording(self, value: str) -> Self:
        return self._with(wording=value)

    def on_faces(self, value: str) -> Self:
        return self._with(young=one_of(value, _FACES, "kind of card") == "numerals")

    def on_level(self, value: str) -> Self:
        return self._with_puzzles(level=number(value))

    def on_title(self, form: dict[str, str]) -> Self:
        return self._with(title=form.get("title", ""))

    def on_seed(self, form: dict[str, str]) -> Self:
        typed = form.get("seed", "").strip()
        if not typed:
            return self  # The field is empty for a moment while a new seed is typed.
        if not typed.isdecimal() or len(typed) > len(str(SEEDS[-1])):
            raise bad_seed()
        return self._with_puzzles(seed=int(typed))

    def on_edition(self, value: str) -> Self:
        return self._with(edition=number(value))

    def on_another(self) -> Self:
        return self._with_puzzles(seed=(self.sheet.seed + 1) % len(SEEDS))

    def bookmark(self) -> dict[str, Any]:
        """Never a lesson, whose key and notes the next person at this page would get.

        A pack is a plan's, which anyone may read.
        """
        pack = {"pack": self.pack.to_data()} if self.pack else {}
        return (Sheet() if self._lesson_on_show else self.sheet).saved() | pack

    def resume(self, data: object) -> Self:
        sheet, saved = Sheet.read(data), saves.check_stamp(data, FORMAT)
        kept, pack = saved.get("lesson"), Pack.from_data(saved["pack"]) if "pack" in saved else None
        lesson = None if kept is None else LessonSheet(OwnLesson.from_data(kept))
        own = None if sheet.rules in GAMES.values() else sheet.rules
        return replace(self, sheet=sheet, own=own, lesson=lesson, pack=pack)

    def may_keep(self, link: str) -> bool:
        try:
            return saves.check_stamp(links.unpack(link), FORMAT).get("lesson") is None
        except Refusal:
            return True

    @property
    def _lesson_on_show(self) -> LessonSheet | None:
        return self.lesson if self.sheet.kind in LESSON_KINDS else None

    def chore(self) -> Callable[[], None] | None:
        return shown.chore() if (shown := self.pack or self._lesson_on_show) else None

    def html(self) -> str:
        if pack := self.pack:
            parts, says = phrases()["pack_parts"], phrases()["lesson_sheet"]
            return render("sheets/pack", pack=pack, pages=pack.pages(), parts=parts, says=says)
        sheet, rules, lesson = self.sheet, self.sheet.rules, self._lesson_on_show
        names = phrases()["house_starts"] | phrases()["sheet_games"]
        return render(
            "sheets/page",
            sheet=sheet,
            kinds={name: phrases()["sheet_kinds"][name] for name in self.kinds},
            games=[(name, names[name]) for name in self.games],
            game=next(name for name, it in self.games.items() if it == rules),
            player_counts=[(count, count) for count in rules.dealable_counts],
            any_number=players_on(replace(sheet, players=None)) is None,
            players=players_on(sheet) or "",
            has_faces=look_of(rules, young=True).numerals != look_of(rules).numerals,
            levels=[(level, level_name(level)) for level in LEVELS],
            editions=[(it, seed_mark(sheet.seed, it)) for it in EDITIONS],
            max_title=MAX_TITLE,
            advice=phrases()["sheet_advice"][sheet.kind],
            pages=lesson.pages(sheet.kind) if lesson else pages(sheet),
            lesson=lesson,
            says=phrases()["lesson_sheet"],
        )
