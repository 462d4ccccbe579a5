// The pairs of concepts that share the most saved documents.
// $collection (text) = "": a saved collection, or "" for all.
// $limit (number) = 25: the most rows.
MATCH (d:WsdDocument)-[:HAS_MENTION]->(m:WsdMention)
WHERE $collection IN ['', d.collection]
WITH d, collect(DISTINCT m.concept) AS concepts
UNWIND concepts AS first
UNWIND [concept IN concepts WHERE concept > first] AS second
WITH first, second, count(*) AS documents ORDER BY documents DESC, first, second LIMIT $limit
RETURN first, head(COLLECT { MATCH (m:WsdMention {concept: first}) RETURN m.name LIMIT 1 }) AS first_name,
       second, head(COLLECT { MATCH (m:WsdMention {concept: second}) RETURN m.name LIMIT 1 }) AS second_name, documents
