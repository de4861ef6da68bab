"""Open the course: python start.py. The first run installs what it needs in .venv."""

import os
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

NEEDED = (3, 11)


def main() -> None:
    if sys.version_info < NEEDED:
        sys.exit("The course needs Python 3.11 or later, from https://www.python.org/downloads/")
    os.chdir(Path(__file__).parent)
    scripts = Path(".venv", "Scripts" if os.name == "nt" else "bin")
    installed, wanted = Path(".venv", "installed"), Path("pyproject.toml").read_bytes()
    if not installed.exists() or installed.read_bytes() != wanted:
        print("Installing JupyterLab and the course's libraries. This takes a minute or two.")
        venv.create(".venv", with_pip=True, symlinks=os.name != "nt")
        if subprocess.call([scripts / "python", "-m", "pip", "install", "--quiet", "-e", "."]):
            sys.exit("The installation failed. Check your connection, and run this again.")
        installed.write_bytes(wanted)
    jupyter = subprocess.Popen([scripts / "course", "start", *sys.argv[1:]])
    while jupyter.poll() is None:
        with suppress(KeyboardInterrupt):  # Ctrl-C is for JupyterLab to answer.
            jupyter.wait()
    sys.exit(jupyter.returncode)


if __name__ == "__main__":
    main()
