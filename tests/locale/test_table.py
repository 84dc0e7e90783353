"""The table, the inspector, the rules and the refusals that every page shares."""

import re
from dataclasses import dataclass, replace
from random import Random

import pytest

from gofish_core.activities import links
from gofish_core.activities.activity import one_of
from gofish_core.activities.board.board import Board
from gofish_core.activities.board.bot_turn import dice, said
from gofish_core.activities.board.timeline import Timeline
from gofish_core.bots.cast import CAST
from gofish_core.engine import Game, Match, Refusal, Rules
from gofish_core.engine.following import Drawn, Laid, Said, Seating, follow_record
from gofish_core.engine.rules import VARIANTS
from gofish_core.locale import speaking
from gofish_core.render.narration import NAMES, YOU, Narrator
from gofish_core.render.rule_text import rule_sentences
from gofish_core.render.sight import EVERYTHING
from gofish_core.render.templating import render
from tests.made_up import english_in, speaking_made_up

GAMES = {
    **{name: Rules.named(name) for name in VARIANTS},
    "words": Rules("日\n月\n星\n雨", cards="words", hand_size=3),
    "house": Rules("A Q K 7", hand_size=3, lucky_draw="secret", refill="fresh hand"),
    "short": Rules(ends="first empty", after_miss="asked"),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Table(Board):
    @property
    def narrator(self):
        game = self.line.game
        return Narrator(game.rules, NAMES[: game.players])

    def html(self):
        more = {"narration": "", "can_back": True, "can_next": True, "urge_next": False}
        return render("board/board", **self.frame(), remark=self.remark, prompt=self.prompt, **more)


def played(rules):
    game = Game.deal(max(3, rules.player_counts[0]), 1, rules)
    while not game.over:
        game = game.play(CAST["memory"].bot(game.view(game.turn), dice(0, len(game.moves))))
    return game


def sentences(game, wording="ocean"):
    narrator = Narrator(game.rules, NAMES[: game.players], wording)
    for at, event in enumerate(game.events):
        yield narrator.event(game.events, at)
        yield from narrator.bubbles(game.events[max(at - 1, 0) : at + 1]).values()
        yield from narrator.rule(event.rule)
    for line in rule_sentences(game.rules, narrator.wording):
        yield from line


def boards(game):
    start = Table(line=Timeline.at_end(game.rewind(0)))
    yield replace(start, panel="keys", line=start.line.jump(2))
    yield start.on_see("spectator")
    view = game.rewind(0).view(0)
    wanted, key = view.legal_asks()[0].wanted, start.narrator.family.hand_key(view.hand[0])
    yield start.forward("hold", key)
    yield start.forward("pick", wanted).forward("ask", 0)
    if game.rules.teams:
        yield start.forward("claim_set", "")
        yield start.forward("claim_set", view.claimable()[-1]).forward("claim")
    end = Table(line=Timeline.at_end(game), seen_by=EVERYTHING, match=Match(2))
    yield end.forward("tab", "Log")
    yield start.forward("tab", "Raw")
    for shown in Random(1).sample(range(len(game.events)), 4):
        yield end.on_jump(shown)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.slow
def test_no_english_is_left_at_the_table(name):
    game = played(GAMES[name])
    with speaking_made_up():
        texts = {*sentences(game), *sentences(game, "pond")}
        assert english_in("".join(f"<p>{text}</p>" for text in texts)) == set()
        for board in boards(game):
            assert english_in(board.html()) == set()


@pytest.mark.parametrize("name", GAMES)
def test_spanish_never_narrates_the_reader_in_the_third_person(name):
    with speaking("es"):
        texts = set(sentences(played(GAMES[name])))
    slips = r"Tú(?! y |[:,]| ganan)|\b(?:a|de) (?:el|Tú)\b|[#{}|]"
    assert [text for text in texts if re.search(slips, text)] == []


@pytest.mark.parametrize("variant", ["standard", "make-ten", "authors", "literature"])
def test_bots_think_in_the_readers_language(variant):
    rules = Rules.named(variant)
    game = Game.deal(rules.player_counts[0], 2, rules)
    narrator, thoughts = Narrator(rules, NAMES[: game.players]), []
    with speaking_made_up():
        for made, character in enumerate([*CAST.values()] * 2):
            view = game.view(game.turn)
            move = character.think(view, dice(0, made)).move
            thoughts.append(said(character, view, move, 0, made, narrator))
            game = game.play(move)
    assert all(thoughts)
    assert english_in(" ".join(thoughts)) == set()


@pytest.mark.parametrize(
    ("variant", "key", "wanted", "spanish"),
    [
        ("standard", "event.book", "Q", "¡Bajas un cuarteto de reinas!"),
        ("pairs", "event.dealt_book", "7", "Empiezas con una pareja de sietes, y la bajas."),
        ("suits", "event.ask", "Q♥", "Pides la Q♥ a Bo."),
        ("suits", "event.ask", "K♥", "Pides el K♥ a Bo."),
        ("happy-families", "event.ask", "Mum Turtle", "Pides Mamá Tortuga a Bo."),
        ("literature-54", "event.ask", "Red Joker", "Pides el comodín rojo a Bo."),
    ],
)
def test_spanish_agrees(variant, key, wanted, spanish):
    rules = Rules.named(variant)
    with speaking("es"):
        narrator = Narrator(rules, NAMES)
        assert narrator.say(key, 0, 1, wanted=rules.asking.name(wanted)) == spanish


@pytest.mark.parametrize(
    "refused",
    [
        lambda: Rules("7 7"),
        lambda: Rules("7 ?"),
        lambda: Rules("?", cards="families"),
        lambda: Rules("日, 月, 星", cards="words"),
        lambda: Rules("日\n日", cards="words"),
        lambda: Rules("日", cards="words"),
        lambda: Rules(deal="all", hand_size=3),
        lambda: Game.deal(7),
        lambda: Game.deal(7, rules=Rules.named("literature")),
        lambda: Game.arrange(["7♥", "7♥"]),
        lambda: Game.arrange(["", "", ""], "", Rules.named("happy-families")),
        lambda: Game.from_json("{"),
        lambda: Game.from_data({**Game.deal(seed=1).to_data(), "moves": [[0, "7"]]}),
        lambda: links.unpack(links.pack([1, 2, 3])[:-4]),
        lambda: one_of(3, [1, 2], "card"),
    ],
)
def test_refusals_are_translated(refused):
    with speaking_made_up(), pytest.raises(Refusal) as caught:
        refused()
    assert english_in(caught.value) == set()


@pytest.mark.parametrize(
    ("moves", "spanish"),
    [
        ([Said(1, 0, "7", 0)], "Te toca a ti, no a Bo."),
        ([Said(0, 1, "7", 0), Said(0, 1, "7", 0)], "Le toca a Bo, no a ti."),
        ([Said(0, 1, "Q", 0), Said(1, 0, "Q", 0)], "Tienes al menos 1 de las reinas, así que no"),
        ([Said(0, 1, "7", 1, (Laid(1, "K"),))], "Bo no recibió aquí ninguna carta"),
        ([Said(0, 1, "7", 1, (Drawn(0, "K"),))], "No sacas ninguna carta aquí."),
    ],
)
def test_a_followed_games_conflicts_speak_to_the_reader(moves, spanish):
    with speaking("es"):
        assert str(follow_record(Seating((YOU, "Bo")), (), moves).conflict).startswith(spanish)
