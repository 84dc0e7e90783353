"""A form for a family's own rules, with those rules written out beside it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from ...engine import Refusal, Rules, saves
from ...engine.rules import CHOICES, MIN_PLAYERS, STANDARD, VARIANTS
from ...locale import worded
from ...render.families import family_of
from ...render.looks import look_of
from ...render.narration import phrase, phrases
from ...render.rule_text import differing, rule_sentences
from ...render.templating import render
from ..activity import Activity, one_of
from ..drafts import MAX_TITLE, Draft, DraftRules, checked, kept, number, title_of
from ..play.table_links import table_link
from ..sheets.sheet import print_links

FORMAT = "gofish-house-rules"
USUAL_PLAYERS = 3


@dataclass(frozen=True)
class HouseRules(Activity):
    rules: Rules  # the last that made sense
    players: int
    draft: Draft
    replaced: "HouseRules | None" = None  # what starting again wrote over

    @property
    def key(self) -> str:
        return "house"

    @worded
    def reading(self) -> DraftRules:
        form = dict(self.draft)
        try:
            rules = self.rules.but(**_changes(self.rules, form))
            return checked(rules, number(form.get("players", "")), self.draft)
        except Refusal as refusal:
            return DraftRules(problem=str(refusal))

    def on_edit(self, form: dict[str, str]) -> Self:
        names = ("title", *_options(self.rules), *map(_tick, _ranks_on_offer(self.rules)))
        edited = replace(self, draft=kept(form, names), replaced=None)
        rules, players, _ = edited.reading
        return replace(edited, rules=rules, players=players) if rules else edited

    def on_start_from(self, value: str) -> "HouseRules":
        if not value:
            return self
        rules = Rules.named(one_of(value, VARIANTS, "game"))
        fresh = house_rules(rules, self.players if self.players in rules.player_counts else None)
        draft = (*fresh.draft, ("title", dict(self.draft).get("title", "")))
        return replace(fresh, draft=draft, replaced=replace(self, replaced=None))

    def on_undo(self) -> "HouseRules":
        return self.replaced or self

    def bookmark(self) -> dict[str, Any]:
        return saves.stamped(
            FORMAT, rules=self.rules.changes(), players=self.players, form=dict(self.draft)
        )

    def resume(self, data: object) -> Self:
        saved = saves.check_stamp(data, FORMAT)
        with saves.reading("link"):
            rules = Rules(**saved["rules"])
            rules.check_players(saved["players"])
            return replace(self, rules=rules, players=saved["players"]).on_edit(dict(saved["form"]))

    def html(self) -> str:
        rules, problem = self.rules, self.reading.problem
        return render(
            "variants/house_rules",
            form=dict(self.draft),
            starts=list(phrases()["house_starts"].items()),
            start=rules.variant if not problem and rules == Rules.named(rules.variant) else "",
            can_undo=self.replaced is not None,
            ranks=[(_tick(rank), look_of(rules).wanted(rank)) for rank in _ranks_on_offer(rules)],
            ranks_label=phrase(rules, "house_form", "ranks"),
            options=[
                (name, phrases()["house_rules"][name]["label"], _choices(rules, name))
                for name in _options(rules)
            ],
            title=title_of(self.draft)[:MAX_TITLE],
            lines=rule_sentences(rules, players=self.players),
            differing=differing(rules, players=self.players),
            problem=problem,
            play="" if problem else table_link(rules, self.players),
            prints={} if problem else print_links(rules, self.players, title_of(self.draft)),
        )


def house_rules(rules: Rules = STANDARD, players: int | None = None) -> HouseRules:
    """The form, filled in with these rules."""
    if players is None:
        players = max(USUAL_PLAYERS, rules.player_counts[0])
    rules.check_players(players)
    hand = "all" if rules.deal == "all" else rules.hand_size or "usual"
    values = {**vars(rules), "players": players, "hand": hand}
    draft = [(name, str(values[name])) for name in _options(rules)]
    draft += [(_tick(rank), "on") for rank in _ranks_on_offer(rules) if rank in rules.ranks]
    return HouseRules(rules, players, tuple(draft))


def _options(rules: Rules) -> tuple[str, ...]:
    return ("players", *family_of(rules).house_rules)


def _choices(rules: Rules, option: str) -> list[tuple[str, str]]:
    values: Iterable[object]
    if option == "players":
        values = family_of(rules).table_sizes
    elif option == "hand":
        cards = len(_ranks_on_offer(rules) or rules.ranks) * len(rules.pack.suits)
        values = ("usual", "all", *range(1, cards // MIN_PLAYERS + 1))
    else:
        values = (4, 2) if option == "book_size" else tuple(CHOICES[option])
    return [(it, phrases()["house_rules"][option].get(it, it)) for it in map(str, values)]


def _changes(rules: Rules, form: dict[str, str]) -> dict[str, Any]:
    changes: dict[str, Any] = {name: form.get(name, "") for name in _options(rules)}
    del changes["players"]
    if (hand := changes.pop("hand", None)) is not None:
        changes["deal"] = "all" if hand == "all" else "hands"
        changes["hand_size"] = None if hand in ("usual", "all") else number(hand)
    if "book_size" in changes:
        changes["book_size"] = number(changes["book_size"])
    if offered := _ranks_on_offer(rules):
        changes["ranks"] = [rank for rank in offered if _tick(rank) in form]
    return changes


def _ranks_on_offer(rules: Rules) -> tuple[str, ...]:
    return () if look_of(rules).home_made else rules.pack.all_ranks


def _tick(rank: str) -> str:
    return f"rank {rank}"
