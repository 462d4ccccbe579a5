// Draw a concept, its way to the root and its neighbours
// At most 12 neighbours for each type and direction of edge, so that a hub stays drawable.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
CALL (c) {
  MATCH (c)-[edge]-(other:WsdConcept)
  WITH c, edge, other ORDER BY other.name, other.id
  WITH type(edge) AS kind, startNode(edge) = c AS outward, collect([edge, other])[..12] AS some
  UNWIND some AS neighbour
  RETURN collect(neighbour) AS neighbours
}
OPTIONAL MATCH (root:WsdConcept {generation: v.generation, id: v.root})
OPTIONAL MATCH up = SHORTEST 1 (c)-[:PAR]->*(root)
RETURN c AS concept, up, neighbours
