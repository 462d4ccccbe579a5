// The terms that the most concepts share, ignoring case.
// $limit (number) = 25: the most rows.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation})
WHERE c.id IS NOT NULL
UNWIND c.terms AS written
WITH toLower(written) AS term, collect(DISTINCT c) AS concepts
WHERE size(concepts) > 1
RETURN term, size(concepts) AS senses, [c IN concepts | c.id] AS concepts, [c IN concepts | c.name] AS names
ORDER BY senses DESC, term LIMIT $limit
