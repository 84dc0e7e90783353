"""The ipywidgets controls that end each rule lesson, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import driving


@pytest.fixture
def controls(new_page, lab_server):
    """Runs a notebook, and gives the output of its cell with ipywidgets."""

    def run(name):
        page = new_page(reduced_motion="reduce", viewport={"width": 1500, "height": 1000})
        page.goto(lab_server.lab(name))
        driving.run_all_cells(page)
        cell = page.locator(".jp-CodeCell", has_text="from ipywidgets")
        return cell.locator(".jp-Cell-outputArea")

    return run


def expect_picture(output, words):
    expect(output.get_by_role("img")).to_have_attribute("alt", re.compile(words))


def test_a_slider_deals_to_more_players(controls):
    output = controls("01_dealing")
    expect_picture(output, "31 cards")
    output.get_by_role("slider").first.press("ArrowRight")
    expect_picture(output, "32 cards")


def test_dropdowns_make_an_ask(controls):
    output = controls("02_asking")
    expect_picture(output, "Seat 0.*5♠ 5♥ 5♦")
    output.get_by_label("rank").select_option(label="K")
    expect(output).to_contain_text("hold")
    expect(output.get_by_role("img")).to_have_count(0)


def test_a_dropdown_stacks_the_ocean(controls):
    output = controls("03_fishing")
    expect_picture(output, "Seat 1's turn")
    output.get_by_label("top").select_option(label="7")
    expect_picture(output, "Seat 0 goes again")


def test_a_slider_and_a_replay_follow_each_other(controls):
    output = controls("04_booking")
    readout, said = output.locator(".widget-readout"), output.get_by_role("status")
    expect(readout).to_have_text("22")
    output.get_by_role("button", name="Next", exact=True).click()
    expect(readout).to_have_text("23")
    expect(said).to_contain_text("asks")
    output.locator(".widget-slider").get_by_role("slider").press("End")
    expect(said).to_contain_text("win")
