import re
from pathlib import Path

import gofish_core
from gofish_core.render.style import stylesheet


def test_properties_that_older_browsers_know_by_a_prefix_have_both_names():
    css = stylesheet()
    for name in "print-color-adjust", "box-decoration-break":
        plain = re.findall(rf"(?<!-){name}:([^;}}]+)", css)
        assert plain
        assert re.findall(rf"-webkit-{name}:([^;}}]+);{name}:", css) == plain


def test_no_style_is_newer_than_safari_16_and_chrome_112():
    css = re.sub(r'/\*.*?\*/|url\(".*?"\)', "", stylesheet(), flags=re.DOTALL)
    newer = (
        r"color-mix\(|light-dark\(|\(from |\dr?lh\b|&|@scope|@property|@starting-style|:popover"
        r"|:user-(?:in)?valid|field-sizing|subgrid|@media[^{]*[<>]"
    )
    assert re.findall(newer, css) == []


def test_no_feature_restyles_the_shared_parts_by_reusing_a_name():
    def classes(pattern, files):
        paths = Path(gofish_core.__file__).parent.glob(files)
        # That one sheet is there to restyle every feature.
        texts = (path.read_text("utf-8") for path in paths if path.stem != "forced_colours")
        return set(re.findall(pattern, "".join(texts), re.MULTILINE))

    shared = classes(r"\.(gf-[\w-]+) \{", "render/styles/*.css")
    unscoped = r"^\.gf \.(gf-[\w-]+) \{"
    # The board frames the shared parts, so their styles may name its classes.
    everywhere = classes(unscoped, "activities/*/*.css") - classes(unscoped, "*/board/*.css")
    assert shared
    assert everywhere
    assert not shared & everywhere
