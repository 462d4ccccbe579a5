// Mentions go before their documents, so that no transaction is unbounded.
MATCH (d:WsdDocument {collection: $name})
WHERE d.id IS NOT NULL
OPTIONAL MATCH (d)-[:HAS_MENTION]->(m:WsdMention)
WITH coalesce(m, d) AS doomed LIMIT $most
DETACH DELETE doomed
RETURN count(*) AS found
