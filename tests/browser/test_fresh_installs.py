"""Installs the project afresh, as a user would. These need the package index."""

import pytest
from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.harness import install, run
from tests.browser.test_library import PLACE, walk_through

pytestmark = pytest.mark.slow


def expect_a_table(page, address):
    page.goto(address)
    expect(page.get_by_role("banner")).to_be_visible()
    expect(page.get_by_role("button", name="Next", exact=True)).to_be_visible(timeout=90_000)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository that holds the project as it is now, committed or not."""
    folder = harness.copy_of_project(tmp_path_factory.mktemp("clone"))
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in ["init"], ["add", "."], [*author, "commit", "-m", "Copy"]:
        run("git", *step, cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_elsewhere_it_serves_the_lessons_and_then_a_teachers_edits(
    source, clone, tmp_path, page
):
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run("uv", "build", "--out-dir", tmp_path, clone)
        (package,) = tmp_path.glob("*.whl")
    gofish = install(tmp_path / "env", package) / "gofish"
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    with harness.running([gofish], env=home) as server:
        expect_a_table(page, server.voila("01_dealing"))
        page.goto(server.voila("own_lesson") + PLACE)
        walk_through(page)
    with harness.running([gofish, "lab"], env=home, token="secret"):
        index = tmp_path / "gofish-notebooks" / "index.ipynb"
        index.write_bytes(index.read_bytes().replace(b'"# ', b'"# Room 12: ', 1))
    with harness.running([gofish], env=home) as server:
        assert "Room 12: " in page.request.get(server.url).text()


def test_repo2docker_copies_the_project_before_it_installs_it(clone):
    dockerfile = run(
        *["uv", "tool", "run", "--from", "jupyter-repo2docker", "jupyter-repo2docker"],
        *["--no-build", "--user-id", "1000", "--user-name", "jovyan", clone],
    )
    steps = [" src/ ${REPO_DIR}", '-r "binder/requirements.txt"', "binder/postBuild"]
    places = [dockerfile.index(step) for step in steps]
    assert "environment-2epy-2d3-2e11-" in dockerfile  # its spelling of environment.py-3.11
    assert places == sorted(places)
