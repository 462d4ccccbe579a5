// Edges go first, so that a hub cannot make the transaction unbounded.
MATCH (c:WsdConcept {generation: $generation})
WHERE c.id IS NOT NULL
WITH c LIMIT $most_nodes
WITH collect(c) AS batch
CALL (batch) {
  UNWIND batch AS c
  MATCH (c)-[r]-()
  WITH DISTINCT r LIMIT $most_edges
  DELETE r
  RETURN count(*) AS edges
}
CALL (batch, edges) {
  UNWIND CASE WHEN edges < $most_edges THEN batch ELSE [] END AS c
  DETACH DELETE c
}
RETURN size(batch) AS found
