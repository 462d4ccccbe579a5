"""Neo4j: the queries, the connection and the local server."""
