// The concepts that share the most saved documents with a concept.
// $concept (concept): an id, such as D003139.
// $collection (text) = "": a saved collection, or "" for all.
// $limit (number) = 25: the most rows.
MATCH (:WsdMention {concept: $concept})<-[:HAS_MENTION]-(d:WsdDocument)
WHERE $collection IN ['', d.collection]
WITH DISTINCT d
UNWIND COLLECT { MATCH (d)-[:HAS_MENTION]->(m) RETURN DISTINCT [m.concept, m.name] } AS sense
WITH sense WHERE sense[0] <> $concept
RETURN sense[0] AS concept, max(sense[1]) AS name, count(*) AS documents
ORDER BY documents DESC, concept LIMIT $limit
