// Concepts whose terms hold all of some words, the best match first.
// $text (text): plain words. Nothing in them is an operator.
// $limit (number) = 25: the most rows.
MATCH (v:WsdVocabulary)
WITH v, reduce(words = '', word IN split($text, ' ') |
  words + ' +"' + replace(replace(word, '\\', '\\\\'), '"', '\\"') + '"') AS words
CALL db.index.fulltext.queryNodes('wsd_terms', words) YIELD node AS c, score
WHERE c.generation = v.generation
WITH c, score, any(term IN c.terms WHERE toLower(term) = toLower(trim($text))) AS exact
RETURN c.id AS concept, c.name AS name, exact, score
ORDER BY exact DESC, score DESC, concept LIMIT $limit
