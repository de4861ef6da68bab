"""`course start`: bring the workspace up to date and open JupyterLab in it."""

import os
import sysconfig
from pathlib import Path

from jupyterlab.labapp import LabApp

from lib.study import workspace


def start(arguments: list[str]) -> None:
    folder, options = split_arguments(arguments)
    for line in workspace.prepare(folder):
        print(line, flush=True)
    os.chdir(folder)
    # So that `course check` works in JupyterLab's terminal, with no environment to activate.
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ.get("PATH", "")
    # The lessons' tables are so small that threads only slow scikit-learn down.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    defaults = {
        "--LabApp.default_url": f"/lab/tree/{workspace.CONTENTS}",
        "--ServerApp.allow_root": "True",  # Containers have no other user.
    }
    given = {option.partition("=")[0] for option in options}
    given |= {"--ServerApp.allow_root"} if "--allow-root" in given else set()
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    LabApp.launch_instance([*ours, *options])


def split_arguments(arguments: list[str]) -> tuple[Path, list[str]]:
    """The workspace, and the options for JupyterLab. In `--port 9000`, 9000 is not a folder."""
    for at, argument in enumerate(arguments):
        before = arguments[at - 1] if at else ""
        is_value = (
            before.startswith("-") and "=" not in before and before.lstrip("-") not in LabApp.flags
        )
        if not argument.startswith("-") and not is_value:
            return Path(argument), arguments[:at] + arguments[at + 1 :]
    return workspace.DEFAULT, arguments
