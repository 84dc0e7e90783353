import subprocess
from pathlib import Path

import pytest

from gofish_core import cli
from gofish_core.hosts import binder

OPENS_INDEX = "?urlpath=voila%2Frender%2Fnotebooks%2Findex.ipynb"


@pytest.mark.parametrize(
    ("typed", "spec"),
    [
        ("ann/fish", "gh/ann/fish/HEAD"),
        (" ann/fish.git\n", "gh/ann/fish/HEAD"),
        ("github.com/ann/go.fish", "gh/ann/go.fish/HEAD"),
        ("https://www.GitHub.com/ann/fish/?tab=readme#top", "gh/ann/fish/HEAD"),
        ("https://ann:s3cret@github.com/ann/fish.git", "gh/ann/fish/HEAD"),
        ("ann:s3cret@github.com/ann/fish.git", "gh/ann/fish/HEAD"),
        ("git@github.com:ann/fish.git", "gh/ann/fish/HEAD"),
        ("ssh://git@ssh.github.com:443/ann/fish.git", "gh/ann/fish/HEAD"),
        ("https://github.com/ann/fish/tree/year-3", "gh/ann/fish/year-3"),
        ("git@gitlab.com:school/maths/fish.git", "gl/school%2Fmaths%2Ffish/HEAD"),
        ("https://oauth2:s3cret@gitlab.com/ann/fish/-/tree/v1", "gl/ann%2Ffish/v1"),
        (
            "https://s3cret@git.example.org:8443/ann/fish",
            "git/https%3A%2F%2Fgit.example.org%3A8443%2Fann%2Ffish.git/HEAD",
        ),
    ],
)
def test_a_repository_is_understood_as_people_type_it(typed, spec):
    assert binder.launch_link(typed) == f"https://mybinder.org/v2/{spec}{OPENS_INDEX}"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "fish",
        "/srv/git/fish.git",
        "../fish",
        r"C:\git\fish",
        "file:///srv/git/fish",
        "https://ann:s3cret@github.com/ann",
        "https://ann:s3cret/x@github.com/ann/fish",
    ],
)
def test_what_binder_cannot_fetch_is_refused_without_repeating_it(typed):
    with pytest.raises(ValueError, match="public repository") as refusal:
        binder.launch_link(typed)
    assert "s3cret" not in str(refusal.value)


def test_the_command_uses_the_git_remote(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "--quiet"], check=True)
    with pytest.raises(SystemExit, match="no git remote"):
        cli.main(["link"])
    remote = "https://ann:s3cret@github.com/ann/fish.git"
    subprocess.run(["git", "remote", "add", "school", remote], check=True)
    cli.main(["link", "--ref", "class/3b"])
    link = f"https://mybinder.org/v2/gh/ann/fish/class%2F3b{OPENS_INDEX}"
    badge = f"[![Launch on Binder](https://mybinder.org/badge_logo.svg)]({link})"
    assert capsys.readouterr().out == f"{link}\n\n{badge}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_command_puts_one_button_on_the_readmes_first_screen(tmp_path, monkeypatch, newline):
    ours = (Path(__file__).parents[2] / "README.md").read_text("utf-8").replace("\n", newline)
    readme, other = tmp_path / "README.md", tmp_path / "benchmarks" / "README.md"
    other.parent.mkdir()
    other.write_text("# Other")
    readme.write_bytes(ours.encode())
    monkeypatch.chdir(other.parent)
    for repository in "ann/fish", "bo/fish", "bo/fish":
        cli.main(["link", repository])
        text = readme.read_bytes().decode()
        (changed,) = (it for it in enumerate(text.split("\n")) if it[1] not in ours.split("\n"))
        assert changed[0] < 20
        assert changed[1].count("badge_logo") == changed[1].count(f"/gh/{repository}/HEAD") == 1
    assert other.read_text() == "# Other"


def test_only_a_binder_session_has_a_launch_address(monkeypatch):
    monkeypatch.delenv("BINDER_PERSISTENT_REQUEST", raising=False)
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    assert binder.launch_base() is None
    monkeypatch.setenv("BINDER_PERSISTENT_REQUEST", "v2/gh/ann/fish/83282e9")
    assert binder.launch_base() == "https://mybinder.org/v2/gh/ann/fish/83282e9"
