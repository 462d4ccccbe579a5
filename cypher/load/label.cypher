UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
SET c:Concept
