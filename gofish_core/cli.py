"""The `gofish` command."""

import argparse
import errno
import io
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import segno

from gofish_core.hosts import binder, tutorial
from gofish_core.hosts.server import network
from gofish_core.hosts.server.network import LOOPBACK
from gofish_core.hosts.site import preview

MAX_PAGES = 40  # a class of 30, and some second tabs
USUAL_PORTS = {"serve": 8866, "lab": 8888, "preview": 8000}


def main(argv: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in {"-h", "--help"}):
        words.insert(0, "serve")
    options = _parser().parse_args(words)
    try:
        options.run(options)
    except (OSError, ValueError) as error:
        sys.exit(f"gofish: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gofish", description="Learn, play and teach Go Fish. With no command: serve."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="open the lessons and the game in a browser")
    lab = commands.add_parser("lab", help="edit the notebooks in JupyterLab")
    site = commands.add_parser("site", help="build the pages as files that need no server")
    trial = commands.add_parser("preview", help="try such a site on this computer")
    servers = ("serve", serve, _serve), ("lab", lab, _lab), ("preview", trial, _preview)
    for name, command, run in servers:
        command.set_defaults(run=run)
        command.add_argument(
            "--port", type=int, metavar="N", help=f"default: {USUAL_PORTS[name]}, or any free one"
        )
        command.add_argument("--no-browser", action="store_true", help="only print the address")
    for command in serve, lab, site:
        command.add_argument("--notebooks", type=Path, metavar="DIR", help="your own copy of them")
    serve.add_argument("--share", action="store_true", help="let in devices on the local network")
    serve.add_argument("--address", metavar="IP", help="with --share: which network to share on")
    serve.add_argument(
        "--max-pages",
        type=int,
        default=MAX_PAGES,
        metavar="N",
        help=f"how many pages other devices may have open; default: {MAX_PAGES}",
    )
    site.set_defaults(run=_site)
    site.add_argument("folder", type=Path, metavar="DIR", help="new, empty, or an earlier site")
    trial.add_argument("folder", type=Path, metavar="DIR", help="what `gofish site` wrote")
    link = commands.add_parser("link", help="print a fork's Binder link, and put it in the README")
    link.set_defaults(run=_link)
    link.add_argument(
        "repo", nargs="?", metavar="REPO", help="owner/name or an address; default: the git remote"
    )
    link.add_argument("--ref", help="a branch, tag or commit; default: the default branch")
    translate = commands.add_parser("translate", help="bring the languages' catalogues up to date")
    translate.set_defaults(run=_translate)
    translate.add_argument("code", nargs="?", metavar="CODE", help="such as fr; default: every one")
    return parser


def _serve(options: argparse.Namespace) -> None:
    if options.address is not None and not options.share:
        raise ValueError("--address says where to share, so it needs --share too.")
    if options.max_pages < 0:
        raise ValueError("--max-pages can't be below 0. With 0, other devices reach only rooms.")
    port = _free_port(options.port, USUAL_PORTS["serve"])
    notebooks = tutorial.to_serve(options.notebooks)
    lines = [f"Go Fish is at http://{LOOPBACK}:{port}/", f"Notebooks: {notebooks}"]
    shared_at = None
    if options.share:
        found = network.interfaces()
        chosen = network.choose(found, options.address)
        shared_at = chosen.address
        lines += _invitation(f"http://{shared_at}:{port}/", [it for it in found if it != chosen])
    from gofish_core.hosts.server import standalone

    standalone.run(
        notebooks,
        port,
        open_browser=not options.no_browser,
        shared_at=shared_at,
        max_pages=options.max_pages,
        greeting="\n".join([*lines, "Press Ctrl+C to stop."]),
    )


def _invitation(url: str, others: list[network.Interface]) -> list[str]:
    code = io.StringIO()
    # The compact code needs block characters, which only a Unicode stream can take.
    segno.make_qr(url).terminal(code, compact=sys.stdout.encoding == "utf-8", border=2)
    lines = [f"\n{code.getvalue()}", f"Other devices on this network can open {url}"]
    if others:
        lines.append(f"If they can't, try --address with: {', '.join(map(str, others))}")
    return lines


def _lab(options: argparse.Namespace) -> None:
    port = _free_port(options.port, USUAL_PORTS["lab"])
    notebooks = tutorial.to_edit(options.notebooks)
    from gofish_core.hosts.server import lab

    serve = f'gofish serve --notebooks "{notebooks}"' if options.notebooks else "gofish"
    print(f"Your notebooks are in {notebooks}\nTo teach from them, run: {serve}", flush=True)
    lab.run(notebooks, LOOPBACK, port, open_browser=not options.no_browser)


def _site(options: argparse.Namespace) -> None:
    notebooks, folder = tutorial.to_serve(options.notebooks), options.folder.expanduser()
    from gofish_core.hosts import course
    from gofish_core.hosts.site.build import build

    print(f"Building a site from {notebooks}", flush=True)
    expected = {*course.read(notebooks).published, tutorial.STARTER}
    for path in course.notebooks_in(notebooks):
        if path.name not in expected:
            print(f"Leaving out {path.name}: it isn't in the course, or linked from the index.")
    pages = sum(name.endswith(".html") for name in build(folder, notebooks).keys() - {"404.html"})
    print(
        f"Wrote {pages} pages to {folder}. Put that folder on any web host.\n"
        f'To try it here, run: gofish preview "{folder}"'
    )


def _preview(options: argparse.Namespace) -> None:
    port = _free_port(options.port, USUAL_PORTS["preview"])
    preview.run(options.folder.expanduser(), port, open_browser=not options.no_browser)


def _link(options: argparse.Namespace) -> None:
    repository = binder.git_remote() if options.repo is None else options.repo
    url = binder.launch_link(repository, options.ref)
    print(f"{url}\n\n{binder.badge(url)}")
    if readme := binder.put_in_readme(url):
        print(f"\nThe button is in {readme}. Commit and push it.", file=sys.stderr)


def _translate(options: argparse.Namespace) -> None:
    from gofish_core.locale.upkeep import files, sources

    english = sources.template(tutorial.originals())
    for code in [options.code] if options.code else files.codes():
        left = files.update(code, english)
        print(*left, f"{files.FOLDER / code}.po: {len(left)} left to do", sep="\n")


def _free_port(wanted: int | None, usual: int) -> int:
    if wanted is not None and not 0 <= wanted <= 65535:
        raise ValueError(f"There is no port {wanted}. Choose one from 1024 to 65535.")
    try:
        with socket.create_server((LOOPBACK, usual if wanted is None else wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        if wanted is None:
            return _free_port(0, usual)
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "can't be opened"
        raise OSError(
            f"Port {wanted} {cause}. Choose another with --port, or leave --port out."
        ) from error


if __name__ == "__main__":
    main()
