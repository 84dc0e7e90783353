"""A teacher's real page and a live class, joined as rooms/teaching.js joins them."""

import pytest

from gofish_core.activities.audience import for_the_class
from gofish_core.activities.library.shipped import shipped
from gofish_core.activities.own_lesson.own_lesson import OwnLesson
from gofish_core.activities.own_lesson.own_step import OwnStep, Shipped
from gofish_core.notebook import own_lesson
from gofish_core.rooms.room import HOST
from tests.notebook_cells import activities
from tests.pressing import Page, words
from tests.rooms.class_driving import Class
from tests.walking import HIDE_ANSWER, REVEAL


class LiveClass(Class):
    def __init__(self, teacher, pupils=2):
        super().__init__(pupils)
        self.teacher = teacher
        self.press(HOST, do="panel", name="")

    def page(self, member):
        return Page(self.pages[member])

    def sync(self):
        self.act(HOST, **for_the_class(self.teacher.activity.audience))
        if self.page(HOST).soup.select("[data-hide-answer]"):
            self.teacher.use(HIDE_ANSWER)
            self.act(HOST, **for_the_class(self.teacher.activity.audience))

    def press(self, member, label=None, **action):
        self.pages[member] = self.page(member).press(label, **action).activity
        self.share(self.pages[member].room)
        self.sync()

    def reveal(self):
        """With the clicker, or else with the panel's button."""
        if self.teacher.soup.select(".gf-present"):
            self.teacher.press(do="advance")
        else:
            assert self.page(HOST).soup.select("[data-reveal]")
            self.teacher.use(REVEAL)
        self.sync()


def asked_on(page):
    return page.activity.audience().question


def step_page(notebook, name):
    own = OwnLesson("Ours", (OwnStep("1", Shipped(notebook, name)),))
    return Page(own_lesson(), link=own.link()).press(do="just_look")


def first_of(kind):
    items = (it for group in shipped().groups for it in group.items if it.asks)
    return next(it[:2] for it in items if type(shipped().step(*it[:2])).__name__ == kind)


def at_a_question(where):
    if where not in ("classroom", "08_puzzles"):
        return step_page(*first_of(where))
    page = Page(activities(where)[0])
    while not asked_on(page):
        page.press(do="next")
    return page


@pytest.fixture(params=["Predict", "Do", "Fill", "CrossOut", "Choose", "classroom", "08_puzzles"])
def where(request):
    return request.param


@pytest.fixture(params=[False, True], ids=["on the page", "presenting"])
def teacher(request, where):
    page = at_a_question(where)
    return page.press(do="present") if request.param else page


def test_a_class_starts_on_the_open_question_of_a_rehearsed_page(teacher):
    unrehearsed = LiveClass(teacher.reloaded())
    live = LiveClass(teacher.use(REVEAL).reloaded())
    assert not asked_on(live.teacher).revealed
    assert live.page(1).text == unrehearsed.page(1).text
    live.press(1, do="answer")
    live.reveal()
    assert "Right answer" in live.page(1).text


def test_ask_again_takes_the_answer_off_every_screen_until_the_next_reveal(teacher):
    live = LiveClass(teacher)
    ballot = live.page(1).text
    for _ in range(2):
        live.press(1, do="answer")
        live.reveal()
        assert "Right answer" in live.page(1).text
        live.press(HOST, "Ask again")
        assert not asked_on(teacher).revealed
        assert live.page(1).text == ballot
    assert [poll.answered for poll in live.room.polls.values()] == [1, 1, 0]


@pytest.mark.parametrize("steps_back", [False, True])
def test_a_rehearsal_in_an_empty_room_closes_no_question(steps_back):
    live = LiveClass(at_a_question("Predict"), pupils=0)
    live.reveal()
    assert asked_on(live.teacher).revealed
    if steps_back:
        live.teacher.press("Back")
        live.sync()
    ada = live.join("Ada")
    live.sync()
    assert not asked_on(live.teacher).revealed
    live.press(ada, do="answer")
    live.reveal()
    live.join("Late")
    live.sync()
    assert asked_on(live.teacher).revealed


def test_each_pupil_reads_only_the_reply_to_their_own_choice(teacher):
    asked = asked_on(teacher)
    live = LiveClass(teacher, len(asked.choices))
    for at in range(len(asked.choices)):
        live.press(at + 1, do="answer", choice=at)
    live.reveal()
    asked = asked_on(teacher)
    for member, choice in enumerate(asked.choices, 1):
        result = words(live.page(member).soup.select_one(".gf-ballot [role=status]"))
        assert asked.reply(choice) in result
        assert ("You got it!" in result) == (choice in asked.right)


def test_a_wrong_vote_is_not_praised():
    live = LiveClass(step_page("06_deduction", "sure-ask"), 3)
    asked = asked_on(live.teacher)
    for member, is_right in ((1, True), (2, False)):
        label = next(asked.label(it) for it in asked.choices if (it in asked.right) == is_right)
        live.press(member, label)
    live.reveal()
    praised = ["You knew that card was there!" in live.page(it).text for it in (1, 2, 3)]
    assert praised == [True, False, False]
