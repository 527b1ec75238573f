from playwright.sync_api import expect

from courses import read_demo

WHOLLY = 0.99  # rounding may leave a part of a pixel outside


def test_a_lecturer_holds_a_vote_and_starts_a_game_without_scrolling(lab):
    demo, page = read_demo("4-show-of-hands"), lab.page
    demo.cells[3:] = read_demo("1-play-racko").cells[-1:]
    demo.cells[1].source += "\nimport cardtable"
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.open("demo", demo)
    lab.cell("start").get_by_role("textbox").press("Shift+Enter")
    expect(page.get_by_text("Ready.")).to_be_visible()

    page.keyboard.press("Shift+Enter")
    button, answer = page.get_by_text("Play both"), page.get_by_text("B is better")
    expect(button).to_be_in_viewport(ratio=WHOLLY)
    expect(answer).to_be_hidden()
    button.click()
    answer.wait_for()
    for part in (".ct-screen >> nth=0", ".ct-film"):
        expect(page.locator(part)).to_be_in_viewport(ratio=WHOLLY)

    page.keyboard.press("Shift+Enter")  # goes on, though the click has selected the vote's cell
    expect(page.locator(".ct-table")).to_be_in_viewport(ratio=WHOLLY)
    card = page.locator(".ct-hand .ct-face").first
    assert card.evaluate("card => parseFloat(getComputedStyle(card).fontSize)") >= 36
