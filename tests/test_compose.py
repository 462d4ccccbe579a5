"""docker-compose.yml, as far as it can be checked with no Docker engine."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from cypher.server.release import PINNED

FILE = Path(__file__).parents[1] / "docker-compose.yml"


@pytest.fixture
def config():
    if not (program := shutil.which("docker-compose")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no docker-compose on the PATH")

    def run(*options, password="chosen-by-the-user"):
        command = [program, "--file", FILE, "--env-file", os.devnull, *options, "config", "--format", "json"]
        environment = {**os.environ, "NEO4J_PASSWORD": password}
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)

    return run


def services(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_the_server_is_the_pinned_one_and_private(config):
    [neo4j] = services(config()).values()
    assert neo4j["image"] == f"neo4j:{PINNED.version}-community"
    assert [(port["host_ip"], port["target"]) for port in neo4j["ports"]] == [("127.0.0.1", 7474), ("127.0.0.1", 7687)]
    assert [(volume["type"], volume["target"]) for volume in neo4j["volumes"]] == [("volume", "/data")]
    assert neo4j["healthcheck"]["test"][0] == "CMD"
    assert neo4j["environment"].pop("NEO4J_AUTH") == "neo4j/chosen-by-the-user"
    # The image's rule for turning a variable into a setting.
    settings = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
        for name, value in neo4j["environment"].items()
    }
    assert settings["dbms.usage_report.enabled"] == settings["client.allow_telemetry"] == "false"
    assert settings["dbms.security.http_static_content_security_policy_header"].startswith("default-src 'self';")


def test_there_is_no_built_in_password(config):
    done = config(password="")
    assert done.returncode != 0
    assert "Set NEO4J_PASSWORD" in done.stderr


def test_the_loader_waits_for_a_healthy_server(config):
    loader = services(config("--profile", "load"))["loader"]
    assert loader["command"] == ["load", "mesh"]
    assert loader["depends_on"]["neo4j"]["condition"] == "service_healthy"
    assert loader["environment"]["NEO4J_URI"] == "bolt://neo4j:7687"
    assert Path(loader["build"]["context"], loader["build"]["dockerfile"]).is_file()
