// The concepts that have one of some semantic types.
// $types (types): a list of types' names, such as ['Disease or Syndrome'].
// $limit (number) = 1000: the most rows.
MATCH (v:WsdVocabulary)
WITH v.generation AS generation LIMIT 1
CALL (generation) {
  MATCH (c:WsdConcept)
  WHERE c.generation = generation AND c.id IS NOT NULL AND any(type IN c.semantic_types WHERE type IN $types)
  // In the index's own order, so that the search ends at the limit.
  RETURN c ORDER BY c.generation, c.id LIMIT $limit
}
RETURN c.id AS concept, c.name AS name, c.semantic_types AS types
ORDER BY concept
