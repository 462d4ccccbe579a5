UNWIND $ids AS id
MATCH (:WsdConcept {generation: $generation, id: id})-[r]-(other)
WHERE NOT other:WsdConcept
RETURN type(r) AS type, count(*) AS relations
