UNWIND $ids AS id
MATCH (:WsdConcept {generation: $previous, id: id})-[old]->(end:WsdConcept)
MATCH (source:WsdConcept {generation: $generation, id: id}), (target:WsdConcept {generation: $generation, id: end.id})
CREATE (source)-[copy:$(type(old))]->(target)
SET copy = properties(old)
