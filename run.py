"""Runs Go Fish from a checkout, with only Python installed.

    python3 run.py         opens the tutorial; it takes the words of the `gofish` command
    python3 run.py test    runs the tests; it takes pytest's options

What it installs goes in .uv/ and .venv/, beside this file.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent
OWN_UV = CHECKOUT / ".uv"
UV = "uv>=0.8,<1"
NO_PIP = """\
This Python has no pip, which is needed once. Do one of these, then try again:
  on Debian or Ubuntu:  sudo apt install python3-pip
  anywhere:             install uv, from https://docs.astral.sh/uv/"""
NO_UV = "uv could not be installed. The first run needs the internet: connect, and try again."


# The annotations are quoted so that an older Python gets as far as uv, which finds a newer one.
def installed_uv() -> "str | None":
    folders = [OWN_UV / "bin", OWN_UV / "Scripts", *os.get_exec_path()]
    return shutil.which("uv", path=os.pathsep.join(map(str, folders)))


def install_uv() -> str:
    """With --target, since a system's Python refuses any other install and may lack venv."""
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    if subprocess.run([*pip, "--version"], capture_output=True).returncode:
        sys.exit(NO_PIP)
    print(f"Installing uv in {OWN_UV}", flush=True)
    options = ["--quiet", "--upgrade", "--only-binary", ":all:", "--target", str(OWN_UV)]
    subprocess.run([*pip, "install", *options, UV])
    return installed_uv() or sys.exit(NO_UV)


def main(words: "list[str]") -> int:
    uv = [installed_uv() or install_uv(), "run", "--project", str(CHECKOUT)]
    testing = words[:1] == ["test"]
    command = ["pytest", *words[1:]] if testing else ["--no-dev", "gofish", *words]
    child = subprocess.Popen([*uv, *command], cwd=CHECKOUT if testing else None)
    # Ctrl+C reaches the child by itself, and it needs time to end its kernels.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
