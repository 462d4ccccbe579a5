"""Looking at the graph in Neo4j Browser: what to draw, the link that draws it, and files to import."""
