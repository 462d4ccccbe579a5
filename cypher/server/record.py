"""What a folder remembers about the server that was last started on it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from cypher.files import whole_file
from cypher.server.ports import Ports
from cypher.server.settings import Memory


@dataclass(frozen=True)
class Record:
    pid: int
    ports: Ports
    memory: Memory
    ready: bool = False
    kept: bool = False


def record_file(folder: Path) -> Path:
    return folder / "server.json"


def read_record(folder: Path) -> Record | None:
    try:
        fields = json.loads(record_file(folder).read_bytes())
        ports, memory = Ports(*fields["ports"]), Memory(**fields["memory"])
        return Record(abs(int(fields["pid"])), ports, memory, fields["ready"], fields["kept"])
    except (OSError, ValueError, TypeError, KeyError):
        return None


def write_record(folder: Path, record: Record) -> None:
    with whole_file(record_file(folder)) as stream:
        stream.write(json.dumps(asdict(record)).encode())
