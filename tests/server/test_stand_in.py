"""The stand-in for a user's server must be as silent as the local one, in every version."""

import pytest

from cypher.errors import ServerError
from tests.server.observing import ask
from tests.servers import own_server

CALLING_OUT = [
    "client.allow_telemetry",
    "dbms.fleet_manager.enabled",
    "dbms.usage_report.enabled",
    "server.fleet_discovery.enabled",
]


def test_it_neither_reports_nor_broadcasts(shared_server):
    assert ask(shared_server, f"SHOW SETTINGS {CALLING_OUT} YIELD value RETURN DISTINCT value") == [["false"]]


def test_an_unknown_setting_is_named(tmp_path):
    cause = r"Unrecognized setting.*no\.such\.setting"
    with pytest.raises(ServerError, match=cause), own_server(tmp_path, {"no.such.setting": "1"}):
        pass
