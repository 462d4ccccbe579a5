"""Source files to tables, and tables to Neo4j."""
