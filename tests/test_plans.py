"""The kit's plans are plain Markdown, so every link and figure in them is checked here.

A link's title, which shows on hover, is words that its page must show.

A plan links to a position as
`[Odds: Cross out]: 07_odds.ipynb#odds=... "A clue! You ask for Kings"`. The quoted words are how
that step begins, and a test fails if they have moved.
"""

import html
import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from nbconvert.filters import markdown2html

from gofish_core import Ask, Rules, bots, deduce, tournament
from gofish_core.activities.library.missing import Missing
from gofish_core.activities.links import unpack
from gofish_core.activities.own_lesson.page import LessonPage
from gofish_core.hosts import tutorial
from gofish_core.hosts.session import Session
from gofish_core.notebook import check
from tests import clicker
from tests.notebook_cells import activities, cells, tags
from tests.plans import PLANS, lesson_of


class Link(NamedTuple):
    label: str
    address: str
    title: str


@cache
def markup(name):
    return "\n".join(
        markdown2html(cell.source) for cell in cells(name) if "coders" not in tags(cell)
    )


def words(page):
    spaced = re.sub(r"</?(?:strong|em|b|a|code)\b[^>]*>", "", str(page))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", spaced)).split())


def links_in(name):
    found = re.findall(r'<a href="([^"]*)"(?: title="([^"]*)")?>(.*?)</a>', markup(name))
    return [Link(words(label), address, html.unescape(title)) for address, title, label in found]


LINKS = sorted({it for name in ("kit", *PLANS) for it in links_in(name) if it.address[0] != "#"})
POSITIONS = [link for link in LINKS if "#" in link.address]


def opened(link):
    """The activity as a browser would get it."""
    address = urlsplit(link.address)
    key, _, data = address.fragment.partition("=")
    (activity,) = (it for it in activities(address.path.removesuffix(".ipynb")) if it.key == key)
    session = Session(activity)
    assert session.receive({"open": data}).get("notice") is None
    return session.activity


def at(label):
    (link,) = (link for link in POSITIONS if link.label == label)
    activity = opened(link)
    return getattr(activity, "current", activity)


def slide(plan, reference):
    """The plan's lesson at the step with this tag."""
    own = lesson_of(plan)
    return own.lesson(["/".join(it.source) for it in own.steps].index(reference))


def says(plan, *phrases):
    for phrase in phrases:
        assert phrase in words(markup(plan))


def test_every_link_is_relative_and_leads_to_a_notebook_that_is_shipped():
    shipped = {path.name for path in tutorial.originals().glob("*.ipynb")}
    assert {link.address.partition("#")[0] for link in LINKS} <= shipped
    assert {f"{plan}.ipynb" for plan in PLANS} <= {link.address for link in links_in("kit")}


@pytest.mark.parametrize("name", ["kit", *PLANS])
def test_no_link_is_left_undefined_and_no_trial_is_claimed(name):
    assert "[" not in words(markup(name))
    assert not [link for link in links_in(name) if ", step " in link.label]
    says(name, "not been tried with a class")


@pytest.mark.parametrize("link", POSITIONS, ids=lambda link: link.label)
def test_a_link_opens_what_the_plan_says(link):
    shown = words(opened(link).html())
    assert link.title in shown, "The page was edited: copy this position's address again."
    if step := re.fullmatch(r"(.+): (.+)", link.label):
        lesson = at(link.label)
        assert (lesson.title, lesson.step.title) == step.groups()
        assert lesson.step.name in str(unpack(link.address.partition("=")[2]))
        assert link.title
        assert lesson.step.text.startswith(link.title)
        assert not lesson.moved


@pytest.mark.parametrize("plan", PLANS)
def test_the_timings_fill_45_minutes(plan):
    spans = [tuple(map(int, span)) for span in re.findall(r"(\d+)–(\d+) min", words(markup(plan)))]
    assert (spans[0][0], spans[-1][1]) == (0, 45)
    assert all(start < end == following for (start, end), (following, _) in pairwise(spans))


@pytest.mark.parametrize("plan", PLANS)
def test_a_clicker_reaches_every_step_of_a_plan_and_takes_every_press_back(plan):
    own = lesson_of(plan)
    beats = clicker.beats(LessonPage().playing(own))
    assert list(dict.fromkeys(it.slide().key for it in beats)) == [it.id for it in own.steps]
    assert not [it for it in map(own.step, range(len(own.steps))) if isinstance(it, Missing)]
    for before, after in pairwise(beats):
        assert clicker.drawn(clicker.press(after, "retreat")) == clicker.drawn(before)


def test_the_young_plan_agrees_with_the_engine():
    assert slide("plan_young", "02_asking/which-rank").question.right == {"4s", "9s"}
    assert slide("plan_young", "11_variants/six-needs").question.right == {"4"}
    game = at("make-ten table").line.game
    *most, last = (card.rank for card in game.hands[0])
    says("plan_young", f"We hold {', '.join(most)} and {last}.", f"{len(game.rules.deck)} cards")
    says("plan_young", f"deal {game.rules.hand_size} cards each")
    assert game.ask(1, "6").scores == (1, 0)
    pairs = at("Pairs").line.game.rules
    says("plan_young", f"{pairs.ranks[0]}s to {pairs.ranks[-1]}s. Deal {pairs.hand_size} cards")
    assert [at(it).short.title for it in ("Pairs", "Make ten")] == ["Pairs", "Make ten"]


def student(**lines):
    """The course's bots, with a line from the plan typed over each "Your turn" comment."""
    namespace = {"Ask": Ask}
    for cell in cells("10_write_a_bot"):
        if name := re.match(r"def (guesser|sure_asks|fresh_asks)\(", cell.source):
            source = cell.source.partition("\n\n\nguesser(")[0]
            exec(re.sub("# Your turn.*", lines.get(name[1], ""), source), namespace)
    return namespace


def test_the_bot_plans_right_lines_pass_and_its_wrong_lines_fail():
    found = re.findall(r"(Right|Wrong): (\w+)(\.add\(.*?\)\))", words(markup("plan_bots")))
    line = {(verdict, name): name + call for verdict, name, call in found}
    listens = line["Right", "known"]
    loop = "for past in view.history: "
    assert not check(student(sure_asks=line["Wrong", "known"])["listener"], 1)
    assert not check(
        student(sure_asks=listens, fresh_asks=loop + line["Wrong", "tried"])["careful"], 2
    )
    done = student(sure_asks=listens, fresh_asks=loop + line["Right", "tried"])
    assert check(done["listener"], 1)
    assert check(done["careful"], 2)
    for name in ("guesser", "listener", "careful"):
        mine = tournament([done[name], bots.random, bots.random], 300, workers=1).standings[0]
        assert (mine.low > 1 / 3) == (name != "guesser")
        assert mine.high > 1 / 3


def test_the_bot_plan_names_what_is_in_the_course():
    course = "\n".join(cell.source for cell in cells("10_write_a_bot"))
    named = ("Show a hint", "Step 3: Same bait", "Enter a tournament", "Play them")
    for name in (*named, "Play against it", "check(listener, step=1)", "check(careful, step=2)"):
        says("plan_bots", name)
        assert name in course
    assert deduce(slide("plan_bots", "02_asking/no-peeking").line.game.view(0)).holds(2, "6") == 1


def test_the_sheets_are_the_ones_that_the_lessons_use():
    tens, pairs = at("make-ten table").line.game.rules, at("Pairs").line.game.rules
    for label, kind, rules in [
        ("make-ten cards", "cards", tens),
        ("make-ten rule card", "rules", tens),
        ("Pairs rule card", "rules", pairs),
        ("standard cards", "cards", Rules()),
        ("standard rule card", "rules", Rules()),
    ]:
        assert (at(label).sheet.kind, at(label).sheet.rules) == (kind, rules)
