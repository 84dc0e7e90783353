"""A deck made from a teacher's own words, and the question that the class is practising."""

from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import Refusal, Rules, saves
from ...engine.rules import BLANK, MAX_PLAYERS, MIN_PLAYERS
from ...engine.word_lists import (
    FEWEST_WORDS,
    MOST_WORDS,
    WHOLE_LINES,
    ColumnChoice,
    column_choice,
    read_words,
)
from ...locale import gettext, worded
from ...render.looks import look_of
from ...render.templating import render
from ..activity import Activity
from ..drafts import Draft, DraftRules, checked, kept, number, title_of
from ..play.table_links import table_link
from ..sheets.sheet import print_links

FORMAT = "gofish-word-deck"
_FIELDS = ("words", "column", "question", "book_size", "players", "title")
_NO_CHOICE = ("column", str(WHOLE_LINES))


@dataclass(frozen=True)
class WordDeck(Activity):
    draft: Draft
    previewed: int = 0  # which word fills the question's blank

    @property
    def key(self) -> str:
        return "words"

    @property
    def form(self) -> dict[str, str]:
        """The example is in the reader's language, until the form is edited."""
        example = {"words": _example(), "question": _usual_question()}
        return dict.fromkeys(_FIELDS, "") | example | dict(self.draft)

    @worded
    def choice(self) -> ColumnChoice | None:
        return column_choice(self.form["words"])

    @property
    def column(self) -> int:
        """The one that was chosen, if the list still has it."""
        if self.choice is None:
            return WHOLE_LINES
        offered = {str(column): column for column in self.choice.samples}
        return offered.get(self.form["column"], self.choice.usual)

    @worded
    def reading(self) -> DraftRules:
        form = self.form
        try:
            players, size = number(form["players"]), number(form["book_size"])
            question = form["question"].strip() or _usual_question()
            words = read_words(form["words"], self.column)
            rules = Rules(words, size, cards="words", question=question)
            return checked(_dealable(rules, players), players, self.draft)
        except Refusal as refusal:
            return DraftRules(problem=str(refusal))

    def on_edit(self, form: dict[str, str]) -> Self:
        return replace(self, draft=kept(form, _FIELDS))

    def on_preview(self, place: int) -> Self:
        return replace(self, previewed=place)

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(FORMAT, form={"column": ""} | dict(self.draft))

    def resume(self, data: object) -> Self:
        saved = saves.check_stamp(data, FORMAT)
        with saves.reading("link"):
            form = dict(saved["form"])
            draft = kept(form, _FIELDS)
        # A link from before there was a choice has whole lines for its cards.
        return replace(self, draft=draft if "column" in form else (*draft, _NO_CHOICE))

    def html(self) -> str:
        rules, players, problem = self.reading
        return render(
            "variants/words",
            form=self.form | {"column": str(self.column)},
            samples=self.choice.samples if self.choice else {},
            limits=(FEWEST_WORDS, MOST_WORDS),
            player_counts=[(count, count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
            usual_question=_usual_question(),
            blank=BLANK,
            title=title_of(self.draft),
            rules=rules,
            look=look_of(rules) if rules else None,
            players=players,
            previewed=self.previewed % len(rules.ranks) if rules else 0,
            problem=problem,
            play=table_link(rules, players) if rules else "",
            prints=print_links(rules, players, title_of(self.draft)) if rules else {},
        )


def word_deck(words: str | None = None, question: str | None = None) -> WordDeck:
    """The form, filled in with these words, one a line, or else with an example."""
    form = {"words": words, "question": question, "book_size": "4", "players": "2"}
    return WordDeck(kept({name: it for name, it in form.items() if it is not None}, _FIELDS))


def _example() -> str:
    # Translators: Each word has to suit the question "Do you have a {blank}?".
    return gettext("🐱 cat\n🐶 dog\n🐸 frog\n🐴 horse\n🐭 mouse\n🐰 rabbit")


def _usual_question() -> str:
    return gettext("Do you have a {blank}?", blank=BLANK)


def _dealable(rules: Rules, players: int) -> Rules:
    """The usual hand, or a smaller one, so that the ocean gets at least a player's share."""
    share = max(1, len(rules.deck) // (players + 1))
    return rules if rules.cards_each(players) <= share else rules.but(hand_size=share)
