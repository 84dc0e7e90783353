"""Every way to another game. Each takes the table as it is, and gives the table to go to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...bots.cast import CAST, Character
from ...engine import Game, Match, Refusal, Rules
from ...engine.asking import MOST_SEATS
from ...engine.match import MAX_DEALS
from ...engine.rules import STANDARD
from ...render.narration import WORDINGS, YOU, shown
from ..activity import Part, one_of
from ..board.inspector import Inspector
from ..board.timeline import Timeline
from ..first_game.games import QUICK_RULES
from ..names import told_apart, typed_name
from ..players import PERSON
from . import saves, table_links
from .ladder import FOUR_BOTS, LADDER
from .snapshot import Snapshot

Players = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Dealer(Part):
    table: Snapshot
    cast: Mapping[str, Character]

    def on_against(self, bot: str) -> Snapshot:
        """The same rules, with this bot in as few other seats as they allow."""
        return _against(self.table, one_of(bot, self.cast, "bot"), self.table.line.game.rules)

    def on_table_of_four(self) -> Snapshot:
        """The same rules, or the standard game if they don't seat four."""
        rules, others = self.table.line.game.rules, len(FOUR_BOTS)
        seats_four = others + 1 in rules.dealable_counts
        return _against(self.table, FOUR_BOTS[0], rules if seats_four else STANDARD, others)

    def on_quick_game(self) -> Snapshot:
        return _against(
            replace(self.table, inspector=Inspector(open=False)), "forgetful", QUICK_RULES
        )

    def on_standard_game(self) -> Snapshot:
        bot = next((kind for _, kind in self.table.players if kind != PERSON), LADDER[0])
        return _against(self.table, bot, STANDARD)

    def on_new_deal(self) -> Snapshot:
        table = self.table
        return _dealt(table, table.players, table.match.deals, table.line.game.rules)

    def on_same_deal(self) -> Snapshot:
        return starting(self.table, self.table.line.game.rewind(0))

    def on_next_deal(self) -> Snapshot:
        match = self.table.match.after(self.table.line.game)
        table = starting(replace(self.table, match=match), match.next_deal())
        saves.check_size(table)
        return table

    def on_setup(self, form: dict[str, str]) -> Snapshot:
        players = _players_in(form, self.table.players)
        game, then = self.table.line.game, form.get("then")
        deals = int(one_of(form.get("deals"), map(str, range(1, MAX_DEALS + 1)), "match length"))
        wording = one_of(form.get("wording"), WORDINGS, "wording")
        table = replace(self.table, options=replace(self.table.options, wording=wording))
        if variant := form.get("variant"):
            if then != "deal":
                raise Refusal("Another game needs other cards. Choose a new deal.")
            rules = Rules.named(variant)
            players += [("", "memory")] * (rules.player_counts[0] - len(players))
            return _dealt(table, players, deals, rules)
        if then == "deal":
            return _dealt(table, players, deals, game.rules)
        finished = table.match.finished
        match = Match(max(deals, len(finished) + 1), finished)
        # A game that changed hands was won by nobody in particular.
        swapped = [kind for _, kind in players] != [kind for _, kind in table.players]
        table = replace(table, players=players, match=match)
        if then == "again":
            return starting(table, game.rewind(0))
        return replace(table, spent=table.spent or (swapped and bool(game.moves)))


def starting(table: Snapshot, game: Game) -> Snapshot:
    return replace(table, line=Timeline.at_end(game), review={}, spent=False)


def _dealt(table: Snapshot, players: Players, deals: int, rules: Rules) -> Snapshot:
    game = table_links.fresh_deal(len(players), rules)
    return starting(replace(table, players=players, match=Match(deals)), game)


def _against(table: Snapshot, bot: str, rules: Rules, others: int = 0) -> Snapshot:
    people = [name for name, kind in table.players if kind == PERSON]
    others = others or rules.player_counts[0] - 1
    names = [CAST[bot].title] if others == 1 and bot in CAST else [""] * others
    you, *names = told_apart([people[0] if len(people) == 1 else YOU, *names])
    return _dealt(table, [(you, PERSON), *((name, bot) for name in names)], 1, rules)


def _players_in(form: dict[str, str], before: Players) -> list[tuple[str, str]]:
    """A bot's own title doesn't pass to whoever takes its seat."""
    titled = {character.title: kind for kind, character in CAST.items()}
    stored = {shown(name): name for name, _ in before}  # The form shows some translated.
    typed = [(form.get(f"name{row}", ""), form.get(f"kind{row}")) for row in range(MOST_SEATS)]
    rows = [(stored.get(name) or typed_name(name), kind) for name, kind in typed if kind]
    return [(name if titled.get(name, kind) == kind else "", kind) for name, kind in rows]
