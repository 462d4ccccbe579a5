UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
WITH c, coalesce(c[$prefix + 'subsumer_count'], c.subsumer_count) AS subsumers
WHERE subsumers IS NOT NULL
RETURN c.id AS id, subsumers
