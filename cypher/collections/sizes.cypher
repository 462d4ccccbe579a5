MATCH (c:WsdCollection)
OPTIONAL MATCH (d:WsdDocument {collection: c.name})
WHERE d.id IS NOT NULL
RETURN c.name AS name, count(d) AS documents, sum(CASE WHEN d IS NULL THEN 0 ELSE COUNT { (d)-[:HAS_MENTION]->() } END) AS mentions
ORDER BY name
