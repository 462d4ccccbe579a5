"""Starting, recognising and ending the server's process."""

import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import psutil

from cypher.server.diagnosis import console_file, log_file
from cypher.server.environment import child_environment
from cypher.server.install import Installation
from cypher.server.password import ensure_password
from cypher.server.ports import Ports
from cypher.server.settings import Memory, write_settings

HOME_OPTION = "--home-dir="
STOP_TIMEOUT_SECONDS = 60


def launch(
    folder: Path, installation: Installation, ports: Ports, memory: Memory, settings: Mapping[str, str]
) -> psutil.Process:
    """Start a server on `folder` and return before it is ready. `settings` add to the usual ones."""
    write_settings(folder, ports, memory, {**settings, **installation.release.required_settings})
    ensure_password(folder, installation)
    for name in ("logs", "import"):
        (folder / name).mkdir(exist_ok=True)
    with suppress(FileNotFoundError):  # so that an earlier failure is never taken for this one
        log_file(folder).replace(log_file(folder).with_suffix(".previous.log"))
    command = [
        str(installation.java),
        f"-Xmx{memory.heap_mb}m",
        "-XX:+UseParallelGC",
        "-XX:GCTimeRatio=9",  # By default the heap grows to save the last percent of collection time.
        "-Dfile.encoding=UTF-8",
        *(f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in ("java.nio", "java.io", "sun.nio.ch")),
        *("-cp", str(installation.jars / "*")),
        installation.release.main_class,
        f"{HOME_OPTION}{folder}",
        f"--config-dir={folder / 'conf'}",
    ]
    with console_file(folder).open("wb") as console:
        return spawn_detached(command, folder, console)


def spawn_detached(command: Sequence[str], working_folder: Path, output: BinaryIO) -> psutil.Process:
    """Start a process that outlives the caller, its terminal and its Ctrl-C."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    child = subprocess.Popen(
        command,
        cwd=working_folder,
        env=child_environment(),
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        creationflags=flags,
    )
    process = psutil.Process(child.pid)
    threading.Thread(target=child.wait, daemon=True).start()  # or a long-lived caller collects zombies
    return process


def home_of(process: psutil.Process) -> Path | None:
    """The folder that the process serves, if it is a Neo4j server."""
    arguments = process.cmdline()
    homes = [word.removeprefix(HOME_OPTION) for word in arguments if word.startswith(HOME_OPTION)]
    is_neo4j = any(word.startswith("org.neo4j.server.") for word in arguments)
    return Path(homes[0]) if homes and is_neo4j else None


def server_process(pid: int, folder: Path) -> psutil.Process | None:
    """The process, if it serves this very folder. Ids are reused, and are copied along with a home."""
    with suppress(psutil.Error, OSError):
        process = psutil.Process(pid)
        if (home := home_of(process)) and home.is_absolute() and home.samefile(folder):
            return process
    return None


def servers_of(folder: Path) -> list[psutil.Process]:
    """Search every process, for when the record of the server's id is lost."""
    return [process for pid in psutil.pids() if (process := server_process(pid, folder))]


def is_alive(process: psutil.Process) -> bool:
    try:
        # A zombie's other threads may still hold its ports and files.
        return process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1)
    except psutil.Error:
        return False


def terminate(process: psutil.Process) -> bool:
    """Ask the process to end, and kill it if it will not. Return whether asking was enough."""
    with suppress(psutil.NoSuchProcess):
        process.terminate()
    if _ends_in_time(process):
        return True
    kill(process)
    return False


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    _ends_in_time(process)


def _ends_in_time(process: psutil.Process) -> bool:
    deadline = time.monotonic() + STOP_TIMEOUT_SECONDS
    while is_alive(process) and time.monotonic() < deadline:
        time.sleep(0.02)
    return not is_alive(process)
