// The concepts whose definitions extend a concept's own. Siblings need no SIB edge.
UNWIND range(0, size($ids) - 1) AS i
MATCH (c:WsdConcept {generation: $generation, id: $ids[i]})
CALL (c) {
  MATCH (c)-[r]->(other:WsdConcept) WHERE type(r) IN $forwards RETURN other
  UNION
  MATCH (c)<-[r]-(other:WsdConcept) WHERE type(r) IN $backwards RETURN other
  UNION
  MATCH (c)-[:PAR]->(:WsdConcept)<-[:PAR]-(other:WsdConcept) WHERE $siblings RETURN other
}
RETURN i, collect(other.id) AS neighbours
