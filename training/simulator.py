"""The learner's games, on the compiled model. `check` holds them to the real engine."""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, njit, typeof
from numba.experimental import jitclass
from numba.extending import overload, register_jitable

from gofish_core import Ask, Game, Rules
from gofish_core.analysis.model import OVER, House, Model, members
from gofish_core.bots.expert import features
from gofish_core.bots.expert import notes as noting
from gofish_core.bots.expert.features import Situation, describe
from gofish_core.bots.expert.notes import Notes, note_ask, note_hidden_card, note_parting

Array = Any  # a numpy array, which compiled code also takes where the bot has a list

for shared in (
    note_hidden_card,
    noting.note_open_cards,
    noting.use_up,
    noting.note_holding,
    note_parting,
    note_ask,
    features.whereabouts,
    describe,
):
    register_jitable(shared)

RANKS, BOOK = 13, 4
ASK_WIDTH, TABLE_WIDTH, SECRET_WIDTH = len(features.TOPICS), 18, 40
MOST_DECISIONS, MOST_ASKS = 200, 60

HOUSE = House.of(Rules(), players=2)  # the standard game's is the same at every table
CARDS_EACH = tuple(map(Rules().cards_each, range(max(Rules().player_counts) + 1)))
CompiledModel = jitclass(
    dict.fromkeys(("ones", "twos", "threes", "holds", "lacks", "scores", "ocean"), int64[::1])
    | dict.fromkeys(("books_left", "to_draw", "turn", "with_cards"), int64)
    | {"house": typeof(HOUSE)}
)(Model)


@overload(members)
def compiled_members(mask):  # type: ignore[no-untyped-def]  # numba wants both signatures alike
    return lambda mask: [number for number in range(RANKS) if mask >> number & 1]


class Record(NamedTuple):
    """The learner's decisions in a batch of games."""

    rows: Array  # one for each ask that it weighed
    starts: Array  # where each decision's rows start
    chosen: Array
    tables: Array
    secrets: Array  # the true position, for the critic and never for the policy
    used: Array  # how many decisions there are so far

    @classmethod
    def for_games(cls, games: int) -> "Record":
        most = games * MOST_DECISIONS
        return cls(
            np.zeros((most * MOST_ASKS, ASK_WIDTH), np.float32),
            np.zeros(most + 1, np.int64),
            np.zeros(most, np.int64),
            np.zeros((most, TABLE_WIDTH), np.float32),
            np.zeros((most, SECRET_WIDTH), np.float32),
            np.zeros(1, np.int64),
        )


@njit
def seed_games(seed: int) -> None:
    np.random.seed(seed)


@njit(fastmath=True)
def learner_ask(notes: Notes, now: Situation, net: Array, record: Record) -> tuple[int, int]:
    asks, rows, table = describe(notes, now)
    by_ask, by_table, output = net
    step = record.used[0]
    start = record.starts[step]
    base = np.zeros(output.shape[0], np.float32)
    for column in range(TABLE_WIDTH):
        record.tables[step, column] = table[column]
        for unit in range(len(base)):
            base[unit] += record.tables[step, column] * by_table[column, unit]
    best, choice, units = -1e30, 0, base.copy()
    for at in range(len(rows)):
        for unit in range(len(base)):
            units[unit] = base[unit]
        for column, value in enumerate(rows[at]):
            record.rows[start + at, column] = value
            for unit in range(len(base)):
                units[unit] += np.float32(value) * by_ask[column, unit]
        score = np.random.gumbel(0.0, 1.0)  # the highest noisy score is a softmax sample
        for unit in range(len(base)):
            score += max(units[unit], 0) * output[unit]
        if score > best:
            best, choice = score, at
    record.chosen[step], record.starts[step + 1] = start + choice, start + len(rows)
    record.used[0] += 1
    return asks[choice]


@njit
def write_secrets(out: Array, notes: Array, hands: Array, now: Situation, listens: bool) -> None:
    for column in range(SECRET_WIDTH):
        out[column] = 0
    for rank in range(RANKS):
        if now.in_play[rank]:
            mine, most, heard = now.held[rank], 0, 0
            for seat in range(len(hands)):
                if seat != now.seat:
                    most = max(most, hands[seat, rank])
                    heard |= int(notes.known[seat, rank] > 0)
            out[4 * mine + most] += 0.5
            if notes.known[now.seat, rank]:
                out[16 + 2 * mine + int(most > 0)] += 0.5
            if heard:
                out[24 + 2 * most + int(mine > 0)] += 0.5
    out[32], out[33] = now.scores[now.seat] / 4, sum(now.scores) / 8
    out[34] = listens
    out[33 + len(hands)] = 1


@njit
def counted(model: Model) -> Array:
    """Each seat's cards of each rank."""
    hands: Array = np.zeros((len(model.ones), RANKS), np.int64)
    for seat in range(len(hands)):
        for rank in range(RANKS):
            hands[seat, rank] = model.count(seat, rank)
    return hands


@njit
def situation(model: Model, hands: Array) -> Situation:
    in_play = hands.sum(axis=0)
    for rank in model.ocean[: model.to_draw]:
        in_play[rank] += 1
    seat, sizes = model.turn, hands.sum(axis=1)
    targets = list(model.targets())
    return Situation(seat, targets, hands[seat], in_play, sizes, model.scores, model.to_draw, BOOK)


@njit
def ask_and_note(model: Model, notes: Notes, target: int, wanted: int) -> None:
    """Play an ask, and note what the table sees of it."""
    seat, to_draw, books_left = model.turn, model.to_draw, model.books_left
    count, got = model.count(target, wanted), wanted
    model.ask(target, wanted)
    note_ask(notes, seat, target, wanted)
    note_parting(notes, target, wanted, count)
    if not count and to_draw:
        to_draw -= 1
        count, got = 1, model.ocean[to_draw]
    booked = model.books_left < books_left
    if got == wanted or booked:
        noting.note_open_cards(notes, seat, got, count)
    else:
        note_hidden_card(notes, seat, wanted)
    if booked:
        note_parting(notes, seat, got, BOOK)
    if model.to_draw < to_draw:  # an empty hand drew
        note_hidden_card(notes, model.turn, -1)


@njit
def play(
    deck: Array, players: int, learner: int, listens: bool, net: Array, record: Record
) -> tuple[Array, list[tuple[int, int]]]:
    """One game against `memory` if the rivals listen, or else `random`: its scores and moves."""
    ones, twos, threes, holds, lacks, scores = [np.zeros(players, np.int64) for _ in range(6)]
    model = CompiledModel(HOUSE, ones, twos, threes, holds, lacks, scores, deck[::-1].copy(), 0)
    model.deal(players * CARDS_EACH[players])
    grid: Array = np.zeros((3, players, RANKS))
    careless: Array = np.zeros(players)
    notes = Notes(grid[0], grid[1], grid[2], careless)
    for seat, hand in enumerate(counted(model)):
        for _ in range(hand.sum()):
            note_hidden_card(notes, seat, -1)

    moves = []
    while model.turn != OVER:
        if model.turn == learner:
            hands = counted(model)
            now = situation(model, hands)
            write_secrets(record.secrets[record.used[0]], notes, hands, now, listens)
            target, wanted = learner_ask(notes, now, net, record)
        else:
            roll = np.random.random()
            target, wanted = model.memory_ask(roll) if listens else model.random_ask(roll)
        moves.append((target, wanted))
        ask_and_note(model, notes, target, wanted)
    return scores, moves


def check(net: Array, games: int = 50) -> None:
    """Replay simulated games on the engine: the scores and the learner's rows must agree."""
    ranks, record = Rules().ranks, Record.for_games(1)
    for seed in range(games):
        players = 2 + seed % 5
        game, learner = Game.deal(players, seed), seed // 5 % players
        deck = np.array([ranks.index(card.rank) for card in game.start.deck])
        record.used[0] = 0
        scores, moves = play(deck, players, learner, seed % 2 == 0, net, record)
        rows = []
        for target, rank in moves:
            if game.turn == learner:
                view = game.view(learner)
                rows += describe(noting.take_notes(view), features.situation(view))[1]
            game = game.play(Ask(target, ranks[rank]))
        simulated = record.rows[: record.starts[record.used[0]]]
        np.testing.assert_allclose(simulated.ravel(), np.ravel(rows), atol=1e-4)
        if not game.over or game.scores != tuple(scores):
            raise AssertionError(f"The simulator and the engine disagree on deal {seed}.")
