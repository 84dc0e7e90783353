from playwright.sync_api import expect


def test_both_forms_follow_typing_survive_a_reload_and_lead_to_a_game(page, voila_server):
    page.goto(voila_server.voila("11_variants"))
    status = page.locator(".gf-maker").get_by_role("status")

    page.get_by_role("button", name="House rules").first.click()
    page.get_by_label("Start from").select_option("pairs")
    expect(page.get_by_text("Two of a rank make a book.")).to_be_visible()
    page.get_by_role("checkbox", name="K").uncheck()
    expect(page.get_by_text("Take out the Kings")).to_be_visible()
    page.get_by_label("You ask for").select_option("card")
    expect(status).to_contain_text("no exact card")
    expect(page.get_by_role("link", name="Play this")).to_have_count(0)

    page.get_by_role("button", name="All variants").click()
    page.get_by_role("button", name="Word decks").first.click()
    words, typed = page.get_by_label("one a line"), "\n1. <b>thé</b>\t\n2. K\n3. k"
    words.fill(typed)
    expect(status).to_contain_text("on line 3 and on line 4")

    page.reload()
    expect(words).to_have_value(typed)
    page.get_by_role("button", name="All variants").click()
    page.get_by_role("button", name="House rules").first.click()
    expect(page.get_by_label("You ask for")).to_have_value("card")
    expect(page.get_by_role("checkbox", name="K")).not_to_be_checked()

    page.get_by_role("button", name="All variants").click()
    page.get_by_role("button", name="Word decks").first.click()
    words.fill("<b>thé</b>\n<b>eau</b>\n<b>lait</b>")
    page.get_by_label("The question").fill("Tu as du ... ?")
    expect(page.get_by_text("Tu as du <b>thé</b> ?")).to_be_visible()
    words.fill("<i>thé</i>\n<i>eau</i>\n<i>lait</i>")  # And no pause before the click.
    page.get_by_role("link", name="Play this").click()
    page.wait_for_url("**/05_play.ipynb*")
    expect(page.locator(".gf-table .gf-word").first).to_contain_text("</i>")
