from gofish_core.activities import links
from gofish_core.activities.homework.pasted import codes_in
from gofish_core.activities.homework.results import Cell
from gofish_core.activities.present.link import presenting
from gofish_core.notebook import own_lesson
from tests.homework.doing import LESSON, Tab


def begun(name="Ana", tab=None):
    return (tab or Tab(own_lesson(), LESSON.link())).do("sign", form={"name": name})


def answered(label="Draw", **who):
    return begun(**who).do("next").do("hint").do("choose", label=label)


def handed_in(tab):
    (found,) = codes_in(*tab.do("hand_in").texts("code"))
    return found.what


def test_unfinished_work_can_be_handed_in():
    tab = answered()
    work = handed_in(tab)
    assert (work.name, work.cells) == ("Ana", (Cell(), Cell(1, hints=1)))
    assert "Questions done: 1 of 2." in tab.texts("dialog")[0]
    assert codes_in(tab.page.select_one("dialog a")["href"])[0].what == work
    assert not tab.do("panel", name="").texts("dialog")


def test_neither_a_retry_nor_a_reload_changes_the_first_answer():
    tab = answered()
    first = handed_in(tab)
    tab = tab.reloaded()
    assert tab.session.activity.lesson.choice == "Draw"
    assert handed_in(tab.do("step", index=1).do("choose", label="Ask").reloaded()) == first


def test_a_name_is_needed():
    assert begun(" \u200b").reply["notice"] == "Type your name first."


def test_an_address_that_is_passed_on_holds_no_name_and_no_answer():
    address = answered().link
    assert links.unpack(address).keys() - LESSON.to_data().keys() == {"sitting", "subject"}
    friend = Tab(own_lesson(), address)
    assert friend.page.select("[name=name]")
    assert "Ana" not in friend.page.text
    assert handed_in(begun("Ben", friend))[::3] == ("Ben", ())


def test_two_pupils_share_a_device_and_neither_loses_work():
    tab = answered()
    ana = handed_in(tab)
    tab = answered("Pass", name="Ben", tab=tab.do("change_pupil"))
    assert handed_in(tab)[::3] == ("Ben", (Cell(), Cell(2, hints=1)))
    tab = tab.reloaded(LESSON.link())
    assert tab.texts("[data-key=earlier] button") == ["Carry on as Ben", "Carry on as Ana"]
    assert handed_in(tab.do("carry_on", sitting=ana.sitting)) == ana


def test_just_looking_keeps_nothing_private_and_is_not_handed_in():
    tab = Tab(own_lesson(), LESSON.link()).do("just_look").do("next").do("choose", label="Ask")
    assert tab.private == {}
    assert not tab.do("hand_in").texts("dialog")
    assert handed_in(begun(tab=tab.reloaded().do("change_pupil"))).cells == ()


def test_a_presented_lesson_asks_no_name_and_keeps_its_place():
    tab = Tab(own_lesson(), links.pack(presenting(LESSON.to_data()))).do("advance").reloaded()
    assert tab.page.select_one(".gf-present")["data-number"] == "2"
