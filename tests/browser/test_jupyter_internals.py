"""What js/jupyter/internals.js uses of JupyterLab is still there.

What it uses of Voila and anywidget is tried through the pages: starting widgets and the two
mends of AbortSignal in test_starting.py, ending a kernel and beforeunload in test_hosting.py.
"""

from gofish_core.hosts.web.script import script

# Ctrl+B folds JupyterLab's side bar, and Lab marks the keys that it has taken.
LAB_TAKES_A_KEY = """(element) => !element.dispatchEvent(new KeyboardEvent("keydown", {
  key: "b", keyCode: 66, bubbles: true, cancelable: true,
  [navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey"]: true,
}))"""


def test_jupyterlab_still_has_its_settings_classes_and_shortcuts(lab_server, page):
    page.goto(lab_server.lab("index"))
    link = page.locator(".jp-Cell a[href*='first_game.ipynb']").first
    link.wait_for(state="attached")
    page.evaluate(f"window.internals = {script('jupyter/internals')}")

    assert {"baseUrl", "treeUrl"} <= page.evaluate("internals.pageConfig()").keys()
    assert link.evaluate("(it) => internals.isInLab(it)")
    assert link.evaluate("(it) => internals.proseLinksAround(it).includes(it)")
    assert link.evaluate(LAB_TAKES_A_KEY)
    link.evaluate("(it) => internals.keepLabShortcutsOut(it)")
    assert not link.evaluate(LAB_TAKES_A_KEY)
