"""Links that launch the tutorial on Binder."""

import os
import re
import subprocess
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

BINDER = "https://mybinder.org"
FRONT_PAGE = "voila/render/notebooks/index.ipynb"
_BUTTON = re.compile(rb"(?<=<!-- binder -->).*?(?=<!-- /binder -->)")
_EXAMPLE = "such as OWNER/NAME or https://github.com/OWNER/NAME"


def launch_base() -> str | None:
    """Inside a Binder session, the address that launches another like it; otherwise None.

    Unlike the session's own address, it holds no token and outlives the session.
    """
    return _launcher("BINDER_PERSISTENT_REQUEST")


def relaunch_base() -> str | None:
    """The address that this session was launched from, which may name a branch and not a commit.

    For a few hours Binder sends that very address to the same host, which has the same storage.
    """
    return _launcher("BINDER_REQUEST") or launch_base()


def _launcher(variable: str) -> str | None:
    host, request = os.environ.get("BINDER_LAUNCH_HOST"), os.environ.get(variable)
    return f"{host.rstrip('/')}/{request.lstrip('/')}" if host and request else None


def front_page() -> str | None:
    """Inside a Binder session, the front page for someone who hasn't this session's token."""
    base = launch_base()
    return base and f"{base}?urlpath={quote(FRONT_PAGE, safe='')}"


def launch_link(repository: str, ref: str | None = None) -> str:
    """The link that opens a repository's front page. It never holds a password."""
    host, path, ref_in_address = _locate(repository)
    if host == "github.com":
        spec = f"gh/{path}"
    elif host == "gitlab.com":
        spec = f"gl/{quote(path, safe='')}"
    else:
        spec = f"git/{quote(f'https://{host}/{path}.git', safe='')}"
    version = quote(ref or ref_in_address or "HEAD", safe="")
    return f"{BINDER}/v2/{spec}/{version}?urlpath={quote(FRONT_PAGE, safe='')}"


def badge(link: str) -> str:
    return f"[![Launch on Binder]({BINDER}/badge_logo.svg)]({link})"


def put_in_readme(link: str) -> Path | None:
    """Put the button between the marks of the nearest README that has them, and return that."""
    for folder in Path.cwd(), *Path.cwd().parents:
        readme = folder / "README.md"
        if readme.is_file() and _BUTTON.search(text := readme.read_bytes()):
            readme.write_bytes(_BUTTON.sub(lambda _: badge(link).encode(), text))
            return readme
    return None


def git_remote() -> str:
    """The address of this folder's git remote: `origin`, or else the first."""
    try:
        names = _git("remote").split()
        return _git("remote", "get-url", "origin" if "origin" in names else names[0])
    except (OSError, subprocess.CalledProcessError, IndexError):
        raise ValueError(
            f"This folder has no git remote. Give `gofish link` a public repository, {_EXAMPLE}."
        ) from None


def _git(*arguments: str) -> str:
    command = ["git", *arguments]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def _locate(repository: str) -> tuple[str, str, str | None]:
    """The host, the path and any branch in an address, as git or a browser shows it."""
    # The message leaves the address out, since it may hold a password.
    unusable = ValueError(f"Binder needs the address of a public repository, {_EXAMPLE}.")
    try:
        address = urlsplit(_as_url(repository.strip()))
        port = address.port
    except ValueError:
        raise unusable from None
    host = (address.hostname or "").removeprefix("www.")
    host = {"ssh.github.com": "github.com", "altssh.gitlab.com": "gitlab.com"}.get(host, host)
    path = address.path.strip("/")
    if host == "github.com":
        parts = path.split("/")
        path, page = "/".join(parts[:2]), "/".join(parts[2:])
    else:
        path, _, page = path.partition("/-/")
    path = path.removesuffix(".git")
    if not (
        re.fullmatch(r"[\w-]+(\.[\w-]+)+", host) and re.fullmatch(r"[\w.~-]+(/[\w.-]+)+", path)
    ):
        raise unusable
    if port and port != 443 and address.scheme == "https":
        host = f"{host}:{port}"
    branch = re.match(r"(?:tree|blob|commit)/([^/]+)", page)
    return host, path, unquote(branch[1]) if branch else None


def _as_url(text: str) -> str:
    if "://" in text:
        return text
    if re.fullmatch(r"[\w-]+/[\w.-]+/?", text):
        return f"https://github.com/{text}"
    # Git's short form for ssh, user@host:path, or an address typed without its scheme.
    return "ssh://" + re.sub(r"^((?:.*@)?+[^:/]*):", r"\1/", text)
