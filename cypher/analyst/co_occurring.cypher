// The concepts that share the most saved documents with a concept.
// $concept (concept): an id, such as D003139.
// $collection (text) = "": a saved collection, or "" for all.
// $limit (number) = 25: the most rows.
MATCH (:WsdMention {concept: $concept})<-[:HAS_MENTION]-(d:WsdDocument)
WHERE $collection IN ['', d.collection]
WITH DISTINCT d
MATCH (d)-[:HAS_MENTION]->(m:WsdMention)
WHERE m.concept <> $concept
RETURN m.concept AS concept, max(m.name) AS name, count(DISTINCT d) AS documents
ORDER BY documents DESC, concept LIMIT $limit
