import re

from gofish_core.render.style import stylesheet


def test_properties_that_older_browsers_know_by_a_prefix_have_both_names():
    css = stylesheet()
    for name in "print-color-adjust", "box-decoration-break":
        plain = re.findall(rf"(?<!-){name}:([^;}}]+)", css)
        assert plain
        assert re.findall(rf"-webkit-{name}:([^;}}]+); {name}:", css) == plain


def test_no_style_is_newer_than_safari_16_and_chrome_112():
    css = re.sub(r'/\*.*?\*/|url\(".*?"\)', "", stylesheet(), flags=re.DOTALL)
    newer = (
        r"color-mix\(|light-dark\(|\(from |\dr?lh\b|&|@scope|@property|@starting-style|:popover"
        r"|:user-(?:in)?valid|field-sizing|subgrid|@media[^{]*[<>]"
    )
    assert re.findall(newer, css) == []
