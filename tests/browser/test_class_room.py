import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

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
    button(page, "Open a class room").click()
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
    panel = teacher.get_by_role("complementary", name="Class room")
    driving.visit(teacher, voila_server.voila("classroom"))
    button(teacher, "Open a class room").click()
    link = teacher.get_by_label("Invite link").input_value()
    (ada, heard), (ben, _) = (join(new_page, link, name) for name in ("Ada", "Ben"))
    expect(panel.get_by_role("dialog")).to_contain_text("Ben")
    driving.assert_accessible(teacher)
    button(teacher, "Close").click()

    (desk,) = activities("classroom")
    expect(ada.locator(".gf-audience")).to_contain_text(desk.current.script.title)
    while not desk.question:
        desk = desk.act({"do": "next"})
        teacher.keyboard.press("PageDown")
    question = desk.question
    (right,) = question.right
    wrong = next(choice for choice in question.choices if choice != right)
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
    expect(ben.locator(".gf-audience")).to_contain_text(f"{lesson.title} · Step 1")
    for name in ("Home", "Learn", "Teach"):
        teacher.get_by_role("link", name=name).first.click(trial=True)  # not under the panel
    button(teacher, "Step 2").click()
    expect(ben.get_by_role("main")).to_contain_text(lesson.steps[1].text)

    panel.get_by_role("button", name="2 joined").click()
    button(teacher, "End the room").click()
    button(teacher, "Yes, end the room").click()
    expect(panel).to_have_count(0)
    expect(ben.locator(".gf-audience")).to_have_count(0)
