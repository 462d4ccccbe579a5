// The concepts that share a parent with a concept.
// $concept (concept): an id, such as D003139.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
MATCH (c)-[:PAR]->(parent:WsdConcept)<-[:PAR]-(sibling:WsdConcept)
WITH sibling, parent ORDER BY parent.id
RETURN sibling.id AS concept, sibling.name AS name, collect(parent.name) AS parents
ORDER BY concept
