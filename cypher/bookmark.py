"""A cheap answer to "has anything been written since?"."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neo4j import Driver


def read_bookmark(driver: "Driver", database: str | None) -> str:
    """Return a token that moves with every write to the database. Compare it only for equality."""
    with driver.session(database=database, default_access_mode="READ") as session:
        session.run("RETURN 1").consume()
        return ",".join(sorted(session.last_bookmarks().raw_values))
