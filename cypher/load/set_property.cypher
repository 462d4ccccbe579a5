UNWIND range(0, size($ids) - 1) AS i
MATCH (c:WsdConcept {generation: $generation, id: $ids[i]})
SET c[$property] = $values[i]
