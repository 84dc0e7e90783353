import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from gofish_core.locale import gettext, speaking
from tests.browser import driving, harness
from tests.browser.driving import button
from tests.notebook_cells import activities
from tests.room_client import Client, open_room


def join(new_page, link, name):
    pupil = new_page(viewport=harness.PHONE)
    frames = driving.Frames(pupil)
    pupil.goto(link)
    pupil.get_by_label("Your name").fill(name)
    pupil.get_by_role("button", name="Join").click()
    return pupil, frames


def test_a_class_opens_where_storage_is_blocked(page, voila_server):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Blocked'); };")
    driving.visit(page, voila_server.voila("classroom"))
    driving.press(page, "Start a live class")
    expect(page.get_by_label("Invite link")).to_be_visible()


def test_controls_on_a_teachers_own_page_do_nothing_for_a_pupil(new_page, voila_url):
    html = """<button data-do='{"do": "sit"}' data-keys="a" data-after="1">Go</button>
        <dialog>Set up</dialog>"""

    async def teach():
        room = await open_room(voila_url, "class")
        teacher = await Client.enter(voila_url, room["code"], secret=room["secret"])
        await teacher.do("show", html=html, question="")
        await teacher.socket.close()
        return room["code"]

    with ThreadPoolExecutor(1) as thread:  # Playwright's loop occupies this one.
        code = thread.submit(asyncio.run, teach()).result()
    pupil, frames = join(new_page, f"{voila_url}gofish/join/{code}", "Ada")
    expect(button(pupil, "Go")).to_be_disabled()
    button(pupil, "Go").click(force=True)
    pupil.keyboard.press("a")
    driving.idle(pupil)
    expect(pupil.get_by_text("Set up")).to_be_hidden()
    assert frames.sent
    assert not [it for it in frames.sent if "action" in it]


def test_a_class_follows_votes_and_gets_the_answer_only_at_the_reveal(new_page, voila_server):
    teacher = new_page()
    panel = teacher.get_by_role("complementary", name="Live class")
    driving.visit(teacher, voila_server.voila("classroom"))
    driving.press(teacher, "Start a live class")
    link = teacher.get_by_label("Invite link").input_value()
    (ada, heard), (ben, _) = (join(new_page, link, name) for name in ("Ada", "Ben"))
    expect(panel.get_by_role("dialog")).to_contain_text("Ben")
    driving.assert_accessible(teacher)
    button(teacher, "Close").click()
    expect(teacher.get_by_role("dialog")).to_have_count(0)

    (desk,) = activities("classroom")
    expect(ada.locator(".gf-audience")).to_contain_text(desk.current.script.title)
    while not desk.question:
        desk = desk.act({"do": "next"})
        teacher.keyboard.press("PageDown")
    question = desk.question
    (right,) = map(question.label, question.right)
    wrong = next(choice for choice in question.labels if choice != right)
    for pupil, choice in ((ada, right), (ben, wrong)):
        expect(driving.status(pupil)).to_contain_text(question.text)
        button(pupil, choice).click()
    expect(panel).to_contain_text("2 answered")
    driving.assert_accessible(ada)
    driving.assert_suits_fingers(ada)

    # Words that reach the wire as they are, in HTML and in JSON.
    giveaways = (max(question.reason.split("'"), key=len), "gf-right", "Right answer")
    before = "".join(heard.received)
    assert question.text in before
    assert not [it for it in giveaways if it in before]

    panel.get_by_role("button", name="Reveal").click()
    for page in (teacher, ada, ben):
        bars = page.get_by_role("list", name="How the class answered").get_by_role("listitem")
        expect(bars.filter(has_text="Right answer")).to_contain_text(f"{right} ✓")
        expect(bars.filter(has_text="1 vote")).to_have_count(2)
    expect(teacher.locator(".gf-reason")).to_have_text(question.reason)
    assert all(it in "".join(heard.received) for it in giveaways)
    driving.assert_accessible(teacher)
    driving.assert_accessible(ben)
    driving.assert_fits(teacher)

    button(teacher, "Ask again").click()
    expect(ben.get_by_text("Right answer")).to_have_count(0)
    expect(teacher.locator(".gf-reason")).to_have_count(0)
    button(ben, right).click()
    panel.get_by_role("button", name="Reveal").click()
    expect(driving.status(ben)).to_contain_text("You got it!")

    panel.get_by_role("button", name="2 joined").click()
    button(teacher, "Class against a bot").click()
    button(teacher, "Start the game").click()
    expect(button(teacher, "End the game")).to_be_visible()
    address = teacher.url
    for _ in ("from the dialog", "from nowhere"):
        teacher.keyboard.press("PageDown")
        teacher.evaluate("document.activeElement.blur()")
    button(teacher, "End the game").click()
    expect(panel.get_by_role("dialog")).to_have_count(0)
    driving.idle(teacher)
    assert teacher.url == address
    expect(teacher.locator(".gf-reason")).to_have_text(question.reason)

    lesson = activities("02_asking")[0]
    teacher.goto(voila_server.voila("02_asking"))
    expect(panel).to_contain_text("2 joined")
    expect(ben.locator(".gf-audience")).to_contain_text(f"{lesson.step.title} · 1 of ")
    for name in ("Home", "Learn", "Teach"):
        teacher.get_by_role("link", name=name).first.click(trial=True)  # not under the panel
    button(teacher, "Step 2").click()
    expect(ben.get_by_role("main")).to_contain_text(lesson.steps[1].text)

    panel.get_by_role("button", name="2 joined").click()
    button(teacher, "End the room").click()
    button(teacher, "Yes, end the room").click()
    expect(panel).to_have_count(0)
    expect(ben.locator(".gf-audience")).to_have_count(0)
    expect(ben.get_by_role("alert")).to_contain_text("The host has ended this room")
    expect(ben.get_by_role("link", name="Join again")).to_be_hidden()
    expect(teacher.locator(".gf-notice")).to_have_count(0)


def class_at_a_question(new_page, server):
    teacher = new_page(viewport={"width": 1280, "height": 720})
    driving.visit(teacher, server.voila("classroom"))
    driving.press(teacher, "Start a live class")
    link = teacher.get_by_label("Invite link").input_value()
    ada, _ = join(new_page, link, "Ada")
    button(teacher, "Close").click()
    expect(teacher.get_by_role("dialog")).to_have_count(0)  # No key steps a page that it covers.
    (desk,) = activities("classroom")
    while not desk.question:
        desk = desk.act({"do": "next"})
        teacher.keyboard.press("PageDown")
    expect(driving.status(ada)).to_contain_text(desk.question.text)
    return teacher, ada, link


def test_pages_with_no_table_have_the_pill_and_leave_no_stale_ballot(new_page, voila_server):
    teacher, ada, link = class_at_a_question(new_page, voila_server)
    with teacher.expect_popup() as opened:
        teacher.evaluate("(address) => void open(address)", voila_server.voila("kit"))
    notes = opened.value
    expect(notes.get_by_role("button", name="1 joined")).to_be_visible()
    notes.wait_for_timeout(1000)  # Longer than it waits before it clears the pupils' screens.
    button(ada, "Might have").click()
    expect(notes.get_by_role("button", name="1 answered")).to_be_visible()
    notes.goto(link)
    expect(notes.get_by_text("This is your own invite")).to_be_visible()
    notes.close()

    teacher.get_by_role("link", name="Home").click()
    expect(driving.status(ada)).to_contain_text("Your teacher's page will show up here")
    teacher.get_by_role("button", name="1 joined").click()
    button(teacher, "Tables").click()
    expect(button(teacher, "Split into tables")).to_be_visible()
    teacher.reload()
    expect(button(teacher, "Split into tables")).to_be_visible()


@pytest.mark.smoke
def test_the_chart_covers_nothing_and_a_clicker_takes_it_back(new_page, voila_server):
    teacher, ada, _ = class_at_a_question(new_page, voila_server)
    chart = teacher.get_by_role("region", name="The class's answers")

    def assert_apart(table):
        for size in (harness.PHONE, {"width": 1280, "height": 720}):
            teacher.set_viewport_size(size)
            teacher.wait_for_function(
                """(selectors) => {
                    const [chart, table] = selectors.map((it) => document.querySelector(it).getBoundingClientRect());
                    return chart.height > 0 && (chart.left >= table.right - 1 || chart.bottom <= table.top + 1);
                }""",  # noqa: E501
                arg=[".gf-class-chart", table],
            )

    button(ada, "Might have").click()
    teacher.keyboard.press("PageDown")
    expect(chart).to_contain_text("1 vote")
    assert_apart(".gf-desk")
    teacher.keyboard.press("PageUp")
    expect(chart).to_have_count(0)

    button(teacher, "Ask again").click()
    # A full screen can't be resized, and leaving it ends the presentation. An iPhone has none.
    teacher.evaluate("delete Element.prototype.requestFullscreen")
    button(teacher, "Present").click()
    button(ada, "Must have").click()
    expect(teacher.get_by_role("button", name="1 of 1 answered")).to_be_visible()
    teacher.keyboard.press("PageDown")
    expect(chart).to_contain_text("1 vote")
    assert_apart(".gf-present")
    teacher.keyboard.press("PageUp")
    expect(chart).to_have_count(0)
    expect(driving.status(ada)).to_contain_text("This question is closed.")


@pytest.mark.parametrize(("teaches_in", "reads_in"), [("en", "es"), ("es", "en")])
def test_a_pupil_reads_and_votes_in_another_language(new_page, voila_server, teaches_in, reads_in):
    taught, read = (speaking(code)(gettext) for code in (teaches_in, reads_in))
    teacher = new_page(locale=teaches_in)
    driving.visit(teacher, voila_server.voila("classroom"))
    teacher.locator(".gf-desk-switch summary").click()
    teacher.locator("[data-open-room=class]").click()
    link = teacher.get_by_label(taught("Invite link")).input_value()
    button(teacher, taught("Close")).click()

    pupil = new_page(viewport=harness.PHONE, locale=reads_in)
    pupil.add_init_script(
        "window.said = [];"
        "speechSynthesis.speak = ({ lang, text }) => text && said.push([lang, text]);"
    )
    pupil.goto(link)
    expect(pupil.locator("html")).to_have_attribute("lang", reads_in)
    pupil.get_by_label(read("Your name")).fill("Ana")
    pupil.keyboard.press("Enter")

    (desk,) = activities("classroom")
    while not desk.question:
        desk = desk.act({"do": "next"})
        teacher.keyboard.press("PageDown")

    def worded(code):
        with speaking(code):
            asked = desk.act({"do": "show_answer"}).question
            return asked.text, asked.label(*asked.right), asked.reason

    text, right, reason = worded(reads_in)
    assert all(one != other for one, other in zip(worded("en"), worded("es"), strict=True))
    expect(driving.status(pupil)).to_contain_text(text)
    button(pupil, read("Read aloud")).click()
    [(voice, said)] = pupil.evaluate("said")
    assert (voice, text in said, right in said, reason in said) == (reads_in, True, True, False)
    button(pupil, right).click()
    driving.assert_accessible(pupil)
    expect(teacher.locator(".gf-pill")).to_contain_text("· 1")
    teacher.locator(".gf-pills [data-reveal]").click()
    expect(driving.status(pupil)).to_contain_text(reason)
    assert reason in pupil.evaluate("said.at(-1)[1]")
    bar = teacher.locator(".gf-class-chart .gf-right")
    expect(bar).to_contain_text(f"{worded(teaches_in)[1]} ✓ {taught('Right answer')}")
    expect(bar.locator("b")).to_contain_text("1 vot")

    pupil.locator(".languages summary").click()
    pupil.locator(f".languages button[lang={teaches_in}]").click()
    expect(driving.status(pupil)).to_contain_text(worded(teaches_in)[2])
    expect(pupil.locator(".gf-votes .gf-right b")).to_contain_text("1 vot")


def test_a_rehearsed_question_opens_afresh_and_a_phone_shows_its_own_result(new_page, voila_server):
    teacher = new_page(viewport={"width": 1280, "height": 720})
    driving.visit(teacher, voila_server.voila("06_deduction"))
    lesson = activities("06_deduction")[0]
    last = lesson.on_step(lesson.outline.find("sure-ask"))
    button(teacher, f"Step {last.index + 1}").click()
    teacher.locator(".gf-more > summary").click()
    button(teacher, "Present").click()
    expect(teacher.locator(".gf-present")).to_be_visible()
    teacher.keyboard.press("PageDown")
    praise = teacher.get_by_text(last.question.reason)
    expect(praise).to_be_visible()
    rehearsed = teacher.url

    driving.visit(teacher, voila_server.voila("classroom"))
    teacher.locator(".gf-desk-switch summary").click()
    teacher.locator("[data-open-room=class]").click()
    link = teacher.get_by_label("Invite link").input_value()
    (ada, _), (ben, _) = (join(new_page, link, name) for name in ("Ada", "Ben"))
    ada.set_viewport_size({"width": 360, "height": 640})
    ben.set_viewport_size({"width": 640, "height": 300})
    button(teacher, "Close").click()
    expect(teacher.get_by_role("dialog")).to_have_count(0)
    teacher.goto(rehearsed)
    wrong = next(it for it in last.question.choices if it not in last.question.right)
    for pupil in (ada, ben):
        button(pupil, wrong).click()
    assert ben.evaluate("scrollY") > 0
    expect(teacher.get_by_role("button", name="2 of 2 answered")).to_be_visible()
    expect(praise).to_have_count(0)

    teacher.keyboard.press("PageDown")
    expect(praise).to_be_visible()
    for pupil in (ada, ben):
        expect(pupil.get_by_text("Not this time.")).to_be_in_viewport(ratio=1)
        expect(pupil.get_by_text(last.question.reply(wrong))).to_be_in_viewport(ratio=1)
        expect(pupil.get_by_text(last.question.reason)).to_have_count(0)
