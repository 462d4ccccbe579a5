"""A home: the folder that holds one vocabulary's snapshot and, unless NEO4J_URI is set, its server."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import platformdirs

from cypher.address import Address
from cypher.errors import HomeBusyError, HomeError, ServerError
from cypher.files import whole_file
from cypher.server import LocalServer

HOME_FORMAT = 1
LOCAL = "the local server"


class Cached(msgspec.Struct, frozen=True):
    """A snapshot's folder, and the bookmark at which it was last known to equal the graph."""

    folder: str
    format: int
    revision: str
    bookmark: str | None = None


class State(msgspec.Struct, frozen=True):
    format: int = HOME_FORMAT
    #: The id of the graph that this home is bound to, and where that was last reached.
    graph: str | None = None
    server: str | None = None
    current: Cached | None = None
    #: Set around a commit. Only the graph's marker can say whether the commit happened.
    pending: Cached | None = None
    #: What the Cypher engine uses while the graph has edits that `current` lacks.
    edited: Cached | None = None


def default_folder() -> Path:
    return Path(os.environ.get("WSD_HOME") or platformdirs.user_data_path("biowsd", appauthor=False))


def address_from_environment() -> Address | None:
    if not (uri := os.environ.get("NEO4J_URI")):
        return None
    if "@" in uri:
        raise ServerError("NEO4J_URI must not hold a user or password. Use NEO4J_USERNAME and NEO4J_PASSWORD.")
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or None,
    )


class Home:
    def __init__(self, folder: str | os.PathLike[str] | None = None, *, local_only: bool = False) -> None:
        self.folder = (Path(folder) if folder else default_folder()).expanduser().absolute()
        self.local_server = LocalServer(self.folder / "neo4j")
        self.own_server = None if local_only else address_from_environment()
        self.snapshots = self.folder / "snapshots"

    def __repr__(self) -> str:
        return f"Home({str(self.folder)!r})"

    @property
    def server_name(self) -> str:
        return self.own_server.uri if self.own_server else LOCAL

    def create(self) -> None:
        """Make the folder, and everything in it that holds data, private."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not any(self.folder.iterdir()):
                self.folder.chmod(0o700)
            self.snapshots.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise HomeError(f"Cannot write to {self.folder}: {error.strerror}. Give another --home.") from error

    def state(self) -> State:
        path = self.folder / "state.json"
        try:
            state = msgspec.json.decode(path.read_bytes(), type=State)
        except (FileNotFoundError, NotADirectoryError):
            return State()
        except msgspec.DecodeError as error:
            raise HomeError(f"{path} is damaged. Delete it and run `wsd refresh`.") from error
        if state.format > HOME_FORMAT:
            raise HomeError(f"{self.folder} has format {state.format}, from a newer biowsd. Upgrade biowsd.")
        return state

    @contextmanager
    def lock(self, wait_seconds: float = -1) -> Iterator[None]:
        """Held while the state or the snapshots change. Freed by the system if its holder dies."""
        import filelock

        self.create()
        try:
            held = filelock.FileLock(self.folder / "state.lock", mode=0o600).acquire(wait_seconds)
        except filelock.Timeout:
            raise HomeBusyError(f"Another load is running in {self.folder}. Try again when it has finished.") from None
        with held:
            yield

    def is_busy(self) -> bool:
        try:
            with self.lock(0):
                return False
        except HomeBusyError:
            return True

    def update(self, **changes: object) -> None:
        """Change the state, under `lock`, and delete the snapshots that it no longer names."""
        state = msgspec.structs.replace(self.state(), **changes)
        try:
            with whole_file(self.folder / "state.json", 0o600) as stream:
                stream.write(msgspec.json.encode(state))
        except OSError as error:
            raise HomeError(f"Cannot write to {self.folder}: {error.strerror}. Check its disk.") from error
        self.sweep()

    def sweep(self) -> None:
        """Delete, under `lock`, the snapshots that the state does not name. It works on a full disk too."""
        state = self.state()
        named = {cached.folder for cached in (state.current, state.pending, state.edited) if cached}
        for folder in self.snapshots.iterdir():
            if folder.name not in named:
                # Windows keeps a folder that another process has mapped; a later sweep removes it.
                shutil.rmtree(folder, ignore_errors=True)

    @contextmanager
    def new_snapshot_folder(self, revision: str) -> Iterator[Path]:
        """Under `lock`, a folder that is deleted at the end unless the state names it by then."""
        self.sweep()
        folder = self.snapshots / f"{revision}-{secrets.token_hex(4)}"
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            self.sweep()

    def require_graph(self) -> None:
        """Refuse early where there can be no vocabulary, instead of starting a server to find none."""
        if not (self.own_server or self.state().server or self.local_server.folder.exists()):
            raise self.nothing_loaded()

    def nothing_loaded(self) -> HomeError:
        step = "`wsd refresh` if the server has one, else `wsd load mesh`" if self.own_server else "`wsd load mesh`"
        return HomeError(f"No vocabulary is loaded in {self.folder}. Run {step}.")


HomeLike = Home | str | os.PathLike[str] | None


def as_home(home: HomeLike) -> Home:
    return home if isinstance(home, Home) else Home(home)
