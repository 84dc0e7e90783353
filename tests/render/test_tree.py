"""A tree diagram's arithmetic, read off the page as a pupil would read it."""

import re
from fractions import Fraction
from math import prod

import pytest
from bs4 import BeautifulSoup

from gofish_core import analyse, analysis
from gofish_core.activities.advice.tree import nodes_along, tree_html
from gofish_core.deduction import percent
from gofish_core.render.narration import NAMES, Narrator
from gofish_core.render.tree import Diagram, grown, root_of
from gofish_core.render.tree.limbs import ROWS
from tests.trees import long_fractions_view, solved_view, wander

SEEDS = range(8)


@pytest.fixture
def unrounded(monkeypatch):
    monkeypatch.setattr("gofish_core.render.tree.diagram.MAX_BOTTOM", 10**100)


def narrator(view):
    return Narrator(view.rules, NAMES[:2])


def number(element):
    return Fraction(element.get_text().split()[-1])


def read(fork, along=()):
    """The chance of winning by this fork, from its branches and ends alone. Checks each product."""
    limbs = fork.find_all("li", recursive=False)
    labels = [limb.select_one(":scope > .gf-branch .gf-branch-chance") for limb in limbs]
    chances = [number(it) if it else 1 for it in labels]
    shares = []
    for limb, chance in zip(limbs, chances, strict=True):
        if further := limb.find("ul", recursive=False):
            shares.append(read(further, (*along, chance)))
            continue
        end = limb.select_one(".gf-leaf")
        wins = {"✓ Win": 1, "✗ Lose": 0}.get(end.get_text())
        shares.append(prod(along) * chance * (number(end) if wins is None else wins))
        if labels[0] and shares[-1]:
            *factors, product = map(number, limb.select(".gf-sums .gf-ratio"))
            assert product == shares[-1] == prod(factors or [product])
    if not labels[0]:
        return max(shares)
    assert sum(chances) == 1
    return sum(shares)


def worked(html):
    soup = BeautifulSoup(html, "html.parser")
    wins = read(soup.select_one(".gf-branches > ul"))
    totals = []
    for line in soup.select(".gf-total .gf-sums"):
        sides = line.get_text().split(":")[-1].split("=")
        sides[-1] = line.mark.get_text()
        (total,) = {sum(map(Fraction, side.split("+"))) for side in sides}
        totals.append(total)
    assert max(totals) == wins
    return wins


@pytest.mark.parametrize("seed", SEEDS)
def test_however_little_is_drawn_it_adds_up_to_the_analysis(seed, unrounded):
    view = solved_view(seed)
    for ask in view.legal_asks():
        for rows, levels in (1, 1), (4, 2), (6, 3), (12, 5):
            root = grown(root_of(analysis.tree(view, ask)), rows, levels)
            assert root.rows <= max(rows, len(root.limbs))
            assert worked(Diagram(view, narrator(view), root).html()) == analyse(view).wins(ask)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_opened_branch_adds_up_to_what_its_end_said(seed, unrounded):
    view = solved_view(seed)
    for path in wander(view, seed):
        *above, root = nodes_along(view, path)
        said = above[-1].at(above[-1].openings()[path[-1]]) if path else analysis.tree(view)
        assert worked(tree_html(view, path, narrator(view))) == said.wins
        assert root.rows <= max(ROWS, len(root.limbs))
    assert path
    assert all(root.at(end).is_over for end in root.ends())


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_each_beat_adds_one_thing_and_says_it(seed):
    view = solved_view(seed)
    diagram = Diagram(view, narrator(view), grown(root_of(analysis.tree(view)), 8, 3))
    counts = []
    for shown in range(len(diagram.beats) + 1):
        soup = BeautifulSoup(diagram.html(shown), "html.parser")
        assert not soup.select(".gf-ungrown .gf-grown")
        counts.append(len(soup.select(".gf-grown, mark:not(.gf-unworked)")))
    assert counts[:-1] == list(range(len(diagram.beats)))
    assert diagram.html(shown) == diagram.html()
    assert all(map(diagram.said, diagram.beats))


def test_fractions_too_long_to_read_are_rounded_and_say_so():
    view = long_fractions_view()
    ask = view.legal_asks()[0]
    diagram = Diagram(view, narrator(view), grown(root_of(analysis.tree(view, ask))))
    soup = BeautifulSoup(diagram.html(), "html.parser")
    said = soup.get_text() + " ".join(map(diagram.said, diagram.beats))
    assert "≈" in said
    assert not re.search(r"=|\d/\d", said)
    assert soup.select_one(".gf-total mark").get_text() == percent.chance(analyse(view).wins(ask))


def test_two_asks_can_be_drawn_without_the_rest():
    view = next(it for it in map(solved_view, SEEDS) if len(it.legal_asks()) > 2)
    pair = view.legal_asks()[1:3]
    assert [it.ask for it in grown(root_of(analysis.tree(view), pair)).limbs] == list(pair)
