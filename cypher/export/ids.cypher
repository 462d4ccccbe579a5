MATCH (c:WsdConcept {generation: $generation})
WHERE c.id IS NOT NULL
RETURN collect(c.id) AS ids
