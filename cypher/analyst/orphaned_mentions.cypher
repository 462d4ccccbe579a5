// The saved mentions whose concept the vocabulary no longer has.
// $collection (text) = "": a saved collection, or "" for all.
MATCH (d:WsdDocument)-[:HAS_MENTION]->(m:WsdMention)
WHERE $collection IN ['', d.collection] AND m.concept IS NOT NULL
WITH d.collection AS collection, m.concept AS concept, max(m.name) AS name, count(*) AS mentions
MATCH (v:WsdVocabulary)
WHERE NOT EXISTS { (:WsdConcept {generation: v.generation, id: concept}) }
RETURN collection, concept, name, mentions
ORDER BY mentions DESC, collection, concept
