"""Joining the browser's modules into one script keeps what they mean."""

import shutil
import subprocess
from pathlib import Path

import pytest

from gofish_core.hosts.web import script as scripts


def joined(monkeypatch, **modules):
    monkeypatch.setattr(scripts, "source", lambda name: modules[name.replace("/", "_")] + "\n")
    return scripts.script.__wrapped__("a/main")


@pytest.mark.skipif(not shutil.which("node"), reason="It takes Node to run a script.")
def test_each_module_runs_once_in_a_scope_of_its_own(monkeypatch):
    script = joined(
        monkeypatch,
        b_count="let own = 0;\nexport function count() { return ++own; }",
        a_first='import { count } from "../b/count.js";\nexport const first = count();',
        a_main='import { first } from "./first.js";\nimport { count } from "../b/count.js";\n'
        "export const found = [first, count(), typeof own];",
    )
    printed = subprocess.check_output(["node", "-p", f"JSON.stringify({script})"], text=True)
    assert printed.strip() == '{"found":[1,2,"undefined"]}'


@pytest.mark.parametrize(
    "line",
    ["export let a;", "export default 1;", 'import { a as b } from "c";', 'import "./b.js";'],
)
def test_another_form_of_import_or_export_is_named(monkeypatch, line):
    with pytest.raises(ValueError, match=r"a/main\.js has a line"):
        joined(monkeypatch, a_main=line)


def test_every_module_can_be_joined():
    folder = Path(scripts.__file__).with_name("js")
    names = {it.relative_to(folder).with_suffix("").as_posix() for it in folder.rglob("*.js")}
    names.remove("site/packer")  # Node runs that one as it is.
    assert all(map(scripts.script, names))
