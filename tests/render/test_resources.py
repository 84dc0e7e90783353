"""What is found without being listed can't replace something else."""

import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import gofish_core
from gofish_core.render.style import stylesheet

HINT = '[hint]\ntitle = "Mine"'


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    copy = tmp_path_factory.mktemp("clashes") / "gofish_core"
    return shutil.copytree(Path(gofish_core.__file__).parent, copy)


def error_with(package, path, text, module):
    added = package / path
    added.parent.mkdir(exist_ok=True)
    added.write_text(text)
    command = [sys.executable, "-c", f"import gofish_core.{module}"]
    run = subprocess.run(command, cwd=package.parent, capture_output=True, text=True, check=False)
    added.unlink()
    return run.stderr.strip().rpartition("\n")[2]


@pytest.mark.parametrize(
    ("path", "text", "module", "taken"),
    [
        ("activities/play/table.css", "", "render.style", "render/styles/table.css"),
        ("rooms/hook.svg", "", "render.style", "render/art/hook.svg"),
        ("activities/play/more.toml", HINT, "render.narration", "advice/phrases.toml"),
        ("activities/table.html", "", "render.templating", "render/templates/table.html"),
        ("rooms/play/page.html", "", "render.templating", "activities/play/page.html"),
        ("render/art/chest.svg", "", "hosts.web.doors.drawing", "doors/art/chest.svg"),
    ],
)
def test_a_name_that_is_taken_is_refused_with_both_files(package, path, text, module, taken):
    error = error_with(package, path, text, module).replace("\\", "/")
    assert path in error
    assert taken in error


def test_an_editors_hidden_copy_is_left_out(package):
    path = "activities/advice/.ipynb_checkpoints/phrases-checkpoint.toml"
    assert error_with(package, path, HINT, "render.narration") == ""


def test_no_two_animations_have_one_name():
    names = Counter(re.findall(r"@keyframes ([\w-]+)", stylesheet()))
    assert set(names.values()) == {1}
