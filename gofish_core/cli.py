"""The `gofish` command."""

import argparse
import errno
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

from gofish_core.hosts import binder, tutorial

LOOPBACK = "127.0.0.1"
USUAL_PORTS = {"serve": 8866, "lab": 8888}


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
    for name, command, run in ("serve", serve, _serve), ("lab", lab, _lab):
        command.set_defaults(run=run)
        command.add_argument(
            "--port", type=int, metavar="N", help=f"default: {USUAL_PORTS[name]}, or any free one"
        )
        command.add_argument("--no-browser", action="store_true", help="only print the address")
        command.add_argument("--notebooks", type=Path, metavar="DIR", help="your own copy of them")
    link = commands.add_parser("link", help="print the Binder link and badge for a repository")
    link.set_defaults(run=_link)
    link.add_argument(
        "repo", nargs="?", metavar="REPO", help="owner/name or an address; default: the git remote"
    )
    link.add_argument("--ref", help="a branch, tag or commit; default: the default branch")
    return parser


def _serve(options: argparse.Namespace) -> None:
    port = _free_port(options.port, USUAL_PORTS["serve"])
    notebooks = tutorial.to_serve(options.notebooks)
    from gofish_core.hosts import standalone  # Jupyter takes a second to import.

    standalone.run(notebooks, LOOPBACK, port, open_browser=not options.no_browser)


def _lab(options: argparse.Namespace) -> None:
    port = _free_port(options.port, USUAL_PORTS["lab"])
    notebooks = tutorial.to_edit(options.notebooks)
    from gofish_core.hosts import lab

    serve = f'gofish serve --notebooks "{notebooks}"' if options.notebooks else "gofish"
    print(f"Your notebooks are in {notebooks}\nTo teach from them, run: {serve}", flush=True)
    lab.run(notebooks, LOOPBACK, port, open_browser=not options.no_browser)


def _link(options: argparse.Namespace) -> None:
    repository = binder.git_remote() if options.repo is None else options.repo
    url = binder.launch_link(repository, options.ref)
    print(f"{url}\n\n{binder.badge(url)}")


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
