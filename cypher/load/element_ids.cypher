// A concept that has been deleted gets an empty text, which no edge will find.
UNWIND range(0, size($ids) - 1) AS i
OPTIONAL MATCH (c:WsdConcept {generation: $generation, id: $ids[i]})
WITH i, c ORDER BY i
RETURN collect(coalesce(elementId(c), '')) AS nodes
