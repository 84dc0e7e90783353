"""The README's two commands, on a computer that has only Python."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request
from ast import Import, ImportFrom, parse, walk
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from tests.browser import harness

ROOT = harness.REPOSITORY
SYSTEM_PYTHON = Path("/usr/bin/python3")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.skipif(not SYSTEM_PYTHON.exists(), reason="This computer has no system Python.")
def test_the_systems_python_runs_the_tutorial_and_the_tests(tmp_path):
    clone, commands = tmp_path / "a clone", tmp_path / "commands"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "__pycache__", "uv.lock"))
    commands.mkdir()
    (commands / "python3").symlink_to(SYSTEM_PYTHON)
    launcher, bare = [commands / "python3", clone / "run.py"], {"PATH": str(commands)}

    def launch(*words):
        return subprocess.run([*launcher, *words], env=os.environ | bare, capture_output=True)

    tested = launch("test", "tests/engine/test_known_faults.py")
    assert tested.returncode == 0, tested.stderr.decode()
    assert b" passed" in tested.stdout
    assert (clone / ".uv").is_dir()
    assert launch("test", "tests/no_such_file.py").returncode != 0
    with harness.running(launcher, env=bare) as server, urllib.request.urlopen(server.url) as front:
        assert b"Go Fish" in front.read()
    with pytest.raises(OSError, match="refused"):
        urllib.request.urlopen(server.url)


def test_a_python_without_pip_is_told_what_to_do(tmp_path):
    launcher = shutil.copy(ROOT / "run.py", tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = shutil.which("python", path=next((tmp_path / "bare").glob("*/activate")).parent)
    ran = subprocess.run([python, launcher], env=os.environ | {"PATH": ""}, capture_output=True)
    assert ran.returncode == 1
    assert b"apt install python3-pip" in ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("system", "python"),
    [
        ("x86_64-apple-darwin", "3.11"),
        ("aarch64-apple-darwin", "3.11"),
        ("x86_64-pc-windows-msvc", "3.11"),
        ("aarch64-pc-windows-msvc", "3.12"),
    ],
)
def test_what_would_be_installed_elsewhere_needs_no_compiler(system, python):
    resolve = [os.environ.get("UV", "uv"), "pip", "compile", "--quiet", "--no-header"]
    resolve += ["--python-platform", system, "--python-version", python, "--no-annotate"]
    chosen = subprocess.check_output([*resolve, "pyproject.toml", "--group", "dev"], cwd=ROOT)
    subprocess.run([*resolve, "--only-binary", ":all:", "-"], input=chosen, check=True, cwd=ROOT)


def imported_packages(*folders):
    modules = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in walk(parse(path.read_bytes())):
            if isinstance(node, Import):
                modules |= {it.name for it in node.names}
            elif isinstance(node, ImportFrom) and not node.level:
                modules.add(node.module)
    homes = packages_distributions()
    names = {home for it in modules for home in homes.get(it.partition(".")[0], [])}
    return {name.lower().replace("_", "-") for name in names} - {PROJECT["project"]["name"]}


def bounded(requirements):
    found = (re.match(r"([\w-]+)(>=[\d.]+,<|==)", it) for it in requirements)
    return {match[1] for match in found if match}


def test_every_package_that_we_import_is_declared_and_bounded():
    needed = bounded(PROJECT["project"]["dependencies"])
    groups = PROJECT["dependency-groups"]
    assert "voila" in imported_packages("gofish_core") <= needed
    for_tests = needed | bounded(groups["dev"] + groups["training"])
    assert imported_packages("tests", "benchmarks", "training") <= for_tests
