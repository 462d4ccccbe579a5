// The concepts that have one of some semantic types.
// $types (types): a list of types' names, such as ['Disease or Syndrome'].
// $limit (number) = 1000: the most rows.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation})
WHERE c.id IS NOT NULL AND any(type IN c.semantic_types WHERE type IN $types)
RETURN c.id AS concept, c.name AS name, c.semantic_types AS types
ORDER BY concept LIMIT $limit
