// Every edge at a concept, with its type, its direction and its label.
// $concept (concept): an id, such as D003139.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
MATCH (c)-[r]-(other:WsdConcept)
RETURN type(r) AS relation, startNode(r) = c AS outgoing, r.label AS label, other.id AS concept, other.name AS name
ORDER BY relation, outgoing DESC, concept
