// How the saved mentions of a word split between senses.
// $word (text): the word as written, in any case.
// $collection (text) = "": a saved collection, or "" for all.
MATCH (m:WsdMention {word: toLower($word)})<-[:HAS_MENTION]-(d:WsdDocument)
WHERE $collection IN ['', d.collection]
WITH m.concept AS concept, max(m.name) AS name, count(*) AS mentions, count(DISTINCT d) AS documents
WITH sum(mentions) AS total, collect([concept, name, mentions, documents]) AS senses
UNWIND senses AS sense
RETURN sense[0] AS concept, sense[1] AS name, sense[2] AS mentions, sense[3] AS documents,
       toFloat(sense[2]) / total AS share
ORDER BY mentions DESC, concept
