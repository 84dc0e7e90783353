"""Steps that grow a tree diagram, on the learner's page, the wall, pupils' phones and paper."""

import pytest
from bs4 import BeautifulSoup

from gofish_core import Game, ImpossibleGame, Refusal, Rules
from gofish_core.activities.audience import for_the_class
from gofish_core.notebook import AddUp, GrowTree, lesson
from gofish_core.rooms.room import HOST
from tests.pressing import Page, words
from tests.rooms.class_driving import Class

SMALL = Rules(ranks="J Q K")
THREE_HIDDEN = Game.arrange(["Q Q K K K", "Q"], "Q K", SMALL, books=["J", ""])
BIG = Game.arrange(["J J Q K K K", "J Q"], rules=SMALL)
GROWING = lesson("Mine", GrowTree("Look.", THREE_HIDDEN, ask="K"))
SAID = [
    "Look.",
    "This branch has a chance of 1/3. You get one King.",
    "This branch has a chance of 2/3. Go fish!",
    "This branch has a chance of 1/2. You draw a King.",
    "This branch has a chance of 1/2. You draw a Queen.",
    "This path has only one branch, so its chance is 1/3.",
    "Multiply along the path: 2/3 × 1/2 = 1/3.",
    "The chance to win is 1/3 + 1/3 = 2/3.",
]


def drawn(page):
    return len(page.soup.select(".gf-grown, .gf-tree mark:not(.gf-unworked)"))


@pytest.mark.parametrize(("forward", "back"), [("advance", "retreat"), ("next", "back")])
def test_each_press_adds_one_thing_which_survives_a_reload_and_back_takes_away(forward, back):
    page = Page(GROWING).press(do="present") if forward == "advance" else Page(GROWING)
    for beat, said in enumerate(SAID):
        page = page.press(do=forward).reloaded() if beat else page
        assert said in page.text
        assert drawn(page) == beat
    for beat in reversed(range(len(SAID) - 1)):
        assert drawn(page.press(do=back)) == beat


def test_watching_earns_a_star_but_an_answer_that_was_only_shown_does_not():
    page = Page(lesson("Mine", *GROWING.steps, AddUp("?", BIG, ask="K", choices=["1/2", "7/10"])))
    stars = []
    while not page.activity.finished:
        stars += page.press(do="next").activity.starred
    assert stars == [0]


def test_pupils_phones_follow_the_wall():
    wall, group = Page(GROWING).press(do="present"), Class(1)
    for beat, said in enumerate(SAID):
        group.act(HOST, **for_the_class(wall.activity.audience))
        phone = Page(group.pages[1])
        assert said in phone.text
        assert drawn(phone) == beat
        wall.press(do="advance")


def test_a_big_tree_is_summarised_and_opens_until_the_next_press():
    page = Page(lesson("Mine", AddUp("How often?", BIG, ask="K", choices=["1/2", "7/10"])))
    whole = page.soup.select_one(".gf-tree")
    assert "Wins 4/5" in words(whole)
    page.press(do="advice_open", index=0)
    assert page.soup.select_one(".gf-total mark").get_text() == "4/5"
    with pytest.raises(Refusal):
        page.activity.act({"do": "advice_open", "index": 99})
    assert page.press(do="advice_climb").soup.select_one(".gf-tree") == whole
    page.press(do="choose", label="7/10").press(do="advice_open", index=0).press(do="next")
    assert "Multiply along the path: 1/3 × 4/5" in page.text
    assert "Wins 4/5" in words(page.soup.select_one(".gf-tree"))


def test_paper_gets_every_branch_and_none_of_the_arithmetic():
    soup = BeautifulSoup(GROWING.slide().paper.diagram, "html.parser")
    assert len(soup.select(".gf-grown")) == 4
    assert [it.get_text() for it in soup.select("mark")] == ["?"] * 3


@pytest.mark.parametrize(
    ("options", "cause"), [({"ask": "J"}, "not an ask"), ({"rows": "4"}, "whole number")]
)
def test_a_step_that_cannot_work_says_why(options, cause):
    with pytest.raises(ImpossibleGame, match=cause):
        GrowTree("Look.", THREE_HIDDEN, **options)
