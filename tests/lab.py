"""Start JupyterLab through one of the course's own commands, and stop it again."""

import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil


@contextmanager
def jupyterlab(command, folder, **environment):
    """Yield the address, with its token, that the command prints."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    private = {
        name: str(folder / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    }
    offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    offline += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    log = folder / "jupyter.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, "--no-browser", "--port", str(port), *offline],
            cwd=folder,
            env=os.environ | private | environment,
            stdout=file,
            stderr=file,
        )
    try:
        deadline = time.monotonic() + 600
        while not (address := re.search(r"http://127.0.0.1:\d+/\S*token=\w+", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address[0]
    finally:
        with suppress(psutil.Error):
            for process in psutil.Process(server.pid).children(recursive=True):
                process.kill()
        server.kill()
        server.wait()
