UNWIND $ids AS id
MATCH (old:WsdConcept {generation: $previous, id: id})
CREATE (c:WsdConcept)
SET c = old {.*, generation: $generation}
SET c:$([label IN labels(old) WHERE label <> 'Concept'])
