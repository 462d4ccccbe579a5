// The saved documents that mention a concept or anything under it.
// $concept (concept): an id, such as D009369 for Neoplasms.
// $collection (text) = "": a saved collection, or "" for all.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
MATCH (c)<-[:PAR*0..]-(below:WsdConcept)
WITH DISTINCT c, below
// In MeSH, "under" goes by tree number, as in PubMed. A supplementary record has its headings' numbers.
WHERE size(coalesce(c.tree_numbers, [])) = 0 OR any(
  number IN CASE WHEN size(below.tree_numbers) > 0 THEN below.tree_numbers
                 ELSE COLLECT { MATCH (below)-[:PAR]->(p) UNWIND p.tree_numbers AS n RETURN n } END
  WHERE any(top IN c.tree_numbers WHERE number + '.' STARTS WITH top + CASE size(top) WHEN 1 THEN '' ELSE '.' END))
MATCH (m:WsdMention {concept: below.id})<-[:HAS_MENTION]-(d:WsdDocument)
WHERE $collection IN ['', d.collection]
WITH d, below ORDER BY below.name
RETURN d.collection AS collection, d.id AS document, count(*) AS mentions, collect(DISTINCT below.name) AS concepts
ORDER BY mentions DESC, collection, document
