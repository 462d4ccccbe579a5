"""Write the lock file of a Neo4j release from Maven's own answer. Needs `mvn` on the PATH.

    uv run scripts/lock_neo4j.py 5.26.30 cypher/server/neo4j.lock

Maven resolves the jars because jgo, which downloads them for users, picks other versions for some.
"""

import hashlib
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import click

BROWSER_VERSION = "5.24.0"  # the newest that Neo4j published with its server's jars
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>biowsd</groupId><artifactId>lock</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{server}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{browser}</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
"""
LISTED_JAR = re.compile(
    r"(?P<project>[\w.-]+:[\w.-]+):jar(?P<classifier>:[\w.-]+)?:(?P<version>[\w.-]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)(?= --|\x1b|$)",
    re.MULTILINE,
)


def maven_listing(version: str) -> str:
    maven = shutil.which("mvn")
    if maven is None:
        raise click.ClickException("mvn is not on the PATH. Install Apache Maven.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(server=version, browser=BROWSER_VERSION))
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:list"
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=jars.txt"]
        if subprocess.run([maven, "--batch-mode", "--quiet", goal, *options], cwd=folder).returncode:
            raise click.ClickException(f"Maven could not resolve Neo4j {version}.")
        return Path(folder, "jars.txt").read_text()


def lock_line(jar: re.Match[str]) -> str:
    content = Path(jar["path"]).read_bytes()
    coordinates = f"{jar['project']}:{jar['version']}{jar['classifier'] or ''}"
    return f"{coordinates} {len(content)} {hashlib.sha256(content).hexdigest()}\n"


@click.command(help=__doc__)
@click.argument("version")
@click.argument("lock", type=click.Path(dir_okay=False, path_type=Path))
def main(version: str, lock: Path) -> None:
    lines = sorted(lock_line(jar) for jar in LISTED_JAR.finditer(maven_listing(version)))
    header = "# Made by scripts/lock_neo4j.py: group:artifact:version[:classifier] bytes sha256\n"
    lock.write_text(header + "".join(lines), newline="\n")
    click.echo(f"Locked {len(lines)} jars in {lock}")


if __name__ == "__main__":
    main()
