"""Right-to-left names, words and sentences keep their direction, and ours keep theirs."""

import copy
import random
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from markupsafe import escape

from gofish_core.activities.follow.follow import follow
from gofish_core.activities.homework.pupil import own_lesson
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import Kind, OwnStep
from gofish_core.activities.sheets.sheet import Sheet
from gofish_core.engine import Game, Rules
from gofish_core.locale import gettext
from gofish_core.locale.direction import authored, capitalised, joined
from gofish_core.notebook import play, sheets
from gofish_core.render.knowledge import columns
from gofish_core.render.narration import Narrator, listed
from gofish_core.render.reasons import explain_cell
from tests.homework.doing import MOMENT
from tests.playing import finish, random_move

NAMES = ("سارة", "علي", "דנה", "נועם", "ليلى", "عمر")
WORDS = Rules(["سمكة", "قطة", "كلب", "cat", "חתול", "سلحفاة بحرية"], cards="words")
ASKING = Rules(WORDS.ranks, cards="words", question="هل لديك ... يا صديقي?")
TABLES = [
    (3, Rules()),
    (3, ASKING),
    (3, Rules.named("authors")),
    (6, Rules.named("literature")),
    (2, Rules.named("make-ten")),
]
RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff]")
MARKS = re.compile("[\u200e\u200f\u2066-\u2069]")


def drawn(text):
    return str(escape(text)).translate(str.maketrans("\u2068\u2069\u200f\u200e", "[]<>"))


class Loose(HTMLParser):
    """Finds right-to-left text that shares a line with ours and isn't isolated."""

    def __init__(self, html):
        super().__init__()
        self.found, self.seen, self._own = [], 0, False
        self.feed(str(html))

    def handle_starttag(self, tag, attrs):
        self._own = tag in ("bdi", "option", "textarea") or "dir" in dict(attrs)
        self._own |= "gf-tag" in (dict(attrs).get("class") or "")

    def handle_endtag(self, tag):
        self._own = False

    def handle_data(self, data):
        self.seen += bool(RIGHT_TO_LEFT.search(data))
        outside, count = data, 1
        while count:
            outside, count = re.subn("\u2068[^\u2068\u2069]*\u2069", "", outside)
        alone = self.lasttag == "dd" and data in NAMES
        if RIGHT_TO_LEFT.search(outside) and not (self._own or alone or "\u200f" in outside):
            self.found.append(data.strip())


def midgame(players, rules, moves=14):
    game, rng = Game.deal(players, 3, rules), random.Random(1)
    while len(game.moves) < moves or game.view(0).turn != 0:
        game = game.play(random_move(game, rng))
    return game


def table(game):
    kinds = ["person", *["memory"] * (game.players - 1)]
    return play(list(zip(NAMES, kinds, strict=False)), game=game, pace="step")


def assert_isolated(*pages):
    for page in pages:
        while chore := page.chore():
            chore()
    read = [Loose(page.html()) for page in pages]
    assert all(it.seen for it in read)
    assert not {text for it in read for text in it.found}


def test_a_sentence_is_plain_text_until_it_is_drawn():
    cards = Rules(["قطة", "كلب"], cards="words").pack.several(2, "قطة")
    sentence = gettext("{a}, any {b}? {n:,}", a="علي", b=cards, n=1000)
    assert sentence == copy.deepcopy(sentence) == "علي, any two “قطة” cards? 1,000"
    assert drawn(copy.deepcopy(sentence)) == "[علي], any [two] “[قطة]” cards? [1,000]"
    assert type(gettext("{a} asks", a="Bo")) is str


def test_lists_and_joined_sentences_keep_their_order():
    assert drawn(listed(["علي", "سارة", "Bo"])) == "[علي], [سارة] and [Bo]"
    said = capitalised(gettext("ask {a}.", a="<علي>"))
    assert drawn(joined(" ", [said, said])) == "Ask [&lt;علي&gt;]. Ask [&lt;علي&gt;]."


@pytest.mark.parametrize(
    ("question", "word", "expected"),
    [
        ("… لديك?", "cat", "<[cat] لديك?"),
        ("Bo, هل لديك …?", "قطة", "<Bo, هل لديك [قطة]?"),
        ("…, please?", "قطة", ">[قطة], please?"),
        ("Any …?", "cat", "Any cat?"),
    ],
)
def test_a_users_sentence_runs_the_way_most_of_its_words_do(question, word, expected):
    assert drawn(authored(question, "…", word)) == expected
    assert authored(question, "…", word) == question.replace("…", word)


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_programs_get_no_marks_and_pages_get_them_all(players, rules):
    game, narrator = midgame(players, rules), Narrator(rules, NAMES[:players])
    view = game.view(0)
    said = [narrator.event(game.events, at) for at in range(len(game.events))]
    said += [
        explain_cell(view, seat, ask, narrator).text
        for seat in range(players)
        for ask in columns(rules)
    ]
    assert not MARKS.search("".join(said))
    assert not [text for it in said for text in Loose(escape(it)).found]


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_every_tab_of_a_game(players, rules):
    page = table(midgame(players, rules))
    asked = page.made(page.line.game.legal_asks()[0])
    grid = page.forward("tab", "Knowledge")
    assert_isolated(
        *(page.forward("tab", tab) for tab in ("State", "Log")),
        grid.forward("cell", 1, columns(rules)[1]),
        grid.forward("topic", "given"),
        page.on_panel("rules"),
        asked,
        asked.on_next(),
    )


def test_a_result_the_sheets_and_a_followed_game():
    assert_isolated(
        table(finish(Game.deal(3, 1, WORDS))),
        *(replace(sheets(), sheet=Sheet(kind, ASKING), own=ASKING) for kind in ("rules", "grid")),
    )
    typed = "سارة asks علي for 7s: go fish"
    assert Loose(follow(typed, names="سارة, علي").html()).found == [typed]  # as it was typed


def test_a_pupils_name_on_homework():
    lesson = OwnLesson("Sevens", (OwnStep("1", MOMENT, Kind.MUST, spot=(1, "7")),))
    signed = own_lesson().playing(lesson).on_sign({"name": NAMES[0]})
    assert_isolated(signed, signed.on_hand_in(), signed.on_change_pupil())
