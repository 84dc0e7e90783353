"""Seeded games for property tests, and deals that one seat can't tell apart."""

from dataclasses import replace
from random import Random

from gofish_core import Game, IllegalMove, Rules, events
from gofish_core.engine import Claim, ImpossibleGame
from gofish_core.engine.rules import CHOICES, VARIANTS

TABLES = [
    *((players, Rules()) for players in range(2, 7)),
    (2, Rules(ranks="A K", hand_size=2)),
    (2, Rules(ranks="A K Q", hand_size=5)),
    (3, Rules(ranks="A K Q", hand_size=4)),  # no ocean at all
    (3, Rules(ranks="A 2 3 4 5 6", hand_size=3)),
    (6, Rules(ranks="9 10 J Q K", hand_size=1)),
    (2, Rules(book_size=2)),
    (4, Rules(ranks="A 2 3 4 5 6", book_size=2, hand_size=4)),
]

WORDS = ("chat", "pomme de terre", "été", "猫", "🐟", "<b>&")


def spell(cards):
    """Cards as text that `Game.arrange` reads back."""
    return " ".join(map(repr, cards))


def random_house_rules(seed):
    """(players, rules): a short deck of any game without teams, under any rules that make sense."""
    rng = Random(seed)
    decks = [
        {"ranks": Rules().ranks[: rng.randint(3, 7)], "book_size": rng.choice((2, 4))},
        {"ranks": Rules().ranks[-rng.randint(3, 7) :]},
        {"cards": "words", "ranks": WORDS[: rng.randint(3, 6)], "book_size": rng.choice((2, 4))},
        {"cards": "families", "ranks": Rules.named("happy-families").ranks[: rng.randint(3, 6)]},
        {"cards": "tens", "ranks": rng.choice(("A 5 9", "2 3 7 8", "3 4 5 6 7"))},
    ]
    deck = rng.choices(decks, (3, 3, 1, 1, 1))[0]
    options = [name for name in CHOICES if name not in ("cards", "muddled_claim")]
    while True:
        house = {name: rng.choice([*CHOICES[name]]) for name in options}
        players, hand_size = rng.randint(2, 6), rng.choice((None, 1, 2, 3, 4))
        try:
            rules = Rules(**deck, **house, hand_size=hand_size)
            Game.deal(players, 0, rules)
        except ImpossibleGame:
            continue
        return players, rules


FULL_VARIANT_TABLES = [
    *((Rules.named(it).player_counts[0], Rules.named(it)) for it in VARIANTS if it != "standard"),
    (4, Rules.named("suits")),
    (5, Rules.named("authors", after_miss="asked")),
    (6, Rules.named("happy-families")),
    (8, Rules.named("literature")),
    (4, Rules.named("make-ten")),
]
SHORT_VARIANT_TABLES = [
    (3, Rules.named("pairs", ranks="A 2 3 4 5", hand_size=3)),
    (2, Rules.named("suits", ranks="A K Q", hand_size=3)),
    (3, Rules.named("authors", ranks="A K Q")),
    (5, Rules.named("authors", ranks="A K Q")),  # dealt unevenly
    (3, Rules.named("happy-families", ranks=Rules.named("happy-families").ranks[:3])),
    (6, Rules.named("literature", ranks="2 3 4")),
    (8, Rules.named("literature", ranks="2 3 K A", muddled_claim="opponents")),
    (2, Rules.named("make-ten", ranks="3 5 7", hand_size=2)),
    (2, Rules(cards="words", ranks=WORDS, hand_size=4, question="As-tu … ?")),
]
HOUSE_TABLES = [random_house_rules(seed) for seed in range(24)]
VARIANT_TABLES = [*FULL_VARIANT_TABLES, *SHORT_VARIANT_TABLES, *HOUSE_TABLES]


def random_move(game, rng):
    """Any legal move. In Literature it peeks, so that claims of every kind come up."""
    asks = game.legal_asks()
    if not game.rules.teams:
        return rng.choice(asks)
    view = game.view(game.turn)
    if passes := view.legal_passes():
        return rng.choice(passes)
    if asks and rng.random() < 0.9:
        return rng.choice(asks)
    where = {card: seat for seat, hand in enumerate(game.hands) for card in hand}
    truths = {it: [where[card] for card in game.rules.pack.groups[it]] for it in view.claimable()}
    ours = [book for book, holders in truths.items() if set(holders) <= set(view.team)]
    book = rng.choice(ours or list(truths))
    holders = (
        seat if seat in view.team and rng.random() < 0.9 else rng.choice(view.team)
        for seat in truths[book]
    )
    return Claim(book, tuple(holders))


def positions(game, seed=0):
    """The game as it stands, and after each random move up to its end."""
    rng = Random(seed)
    yield game
    while not game.over:
        game = game.play(random_move(game, rng))
        yield game


def finish(game, seed=0):
    *_, last = positions(game, seed)
    return last


def random_deals(each=2, tables=TABLES):
    """`each` deals for every (players, rules), with the start moving round the table."""
    for players, rules in tables:
        for seed in range(each):
            yield Game.deal(players, f"{players} {rules} {seed}", rules, first=seed % players)


def random_games(each=2, tables=TABLES):
    """Those deals, played to their ends."""
    for seed, game in enumerate(random_deals(each, tables)):
        yield finish(game, seed)


def random_positions(each=2, tables=TABLES):
    """Those deals, each stopped somewhere before its end."""
    for seed, game in enumerate(random_games(each, tables)):
        yield game.rewind(Random(seed).randrange(len(game.moves) or 1))


def look_alike(game, seat, seed=0, tries=30):
    """The same moves on another deck, with nothing different that `seat` could have noticed.

    Swaps cards that did not come to the seat (None: a spectator) from the deck. That includes
    ones shown later, since when they were drawn is secret too. Gives None if it finds no such
    deck. It uses no view, so it can be used to check them.
    """
    rng = Random(seed)
    own = {event.card for event in game.events if _is_secret(event) and event.player == seat}
    places = [place for place, card in enumerate(game.start.deck) if card not in own]
    # One card of each swap has left the ocean: reordering only the ocean would prove little.
    taken = [place for place in places if place < len(game.start.deck) - len(game.ocean)]
    if not taken:
        return None
    record, twin = _public_record(game), game
    for _ in range(tries):
        deck, one, other = list(twin.start.deck), rng.choice(taken), rng.choice(places)
        deck[one], deck[other] = deck[other], deck[one]
        try:
            swapped = Game.begin(game.rules, replace(game.start, deck=tuple(deck)))
            swapped = swapped.play(*game.moves)
        except IllegalMove:
            continue
        if _public_record(swapped) == record:
            twin = swapped
    return None if twin == game else twin.as_scripted(game.scripted)


def look_alikes(each=1, tables=TABLES):
    """(game, twin, seat): positions that differ only in what is hidden from that seat."""
    for seed, game in enumerate(random_positions(each, tables)):
        for seat in (seed % game.players, None):
            if twin := look_alike(game, seat, seed):
                yield game, twin, seat


def _is_secret(event):
    return isinstance(event, events.Dealt | events.Drew)


def _public_record(game):
    return [replace(event, card=None) if _is_secret(event) else event for event in game.events]
