// The saved decisions with the lowest confidence.
// $collection (text) = "": a saved collection, or "" for all.
// $limit (number) = 25: the most rows.
MATCH (d:WsdDocument)-[:HAS_MENTION]->(m:WsdMention)
WHERE $collection IN ['', d.collection] AND m.concept IS NOT NULL
RETURN d.collection AS collection, d.id AS document, m.start AS start, m.text AS text,
       m.concept AS concept, m.name AS name, m.confidence AS confidence
ORDER BY confidence, collection, document, start LIMIT $limit
