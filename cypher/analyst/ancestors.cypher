// A concept's ancestors, the nearest first.
// $concept (concept): an id, such as D003139.
// $any_edges (flag) = false: also those outside its own MeSH trees, which the measures use.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
MATCH up = (c)-[:PAR*1..]->(above:WsdConcept)
WITH c, above, min(length(up)) AS steps
// In MeSH, "under" goes by tree number, as in PubMed. A supplementary record has its headings' numbers.
WHERE size(coalesce(above.tree_numbers, [])) = 0 OR any(
  number IN CASE WHEN size(c.tree_numbers) > 0 THEN c.tree_numbers
                 ELSE COLLECT { MATCH (c)-[:PAR]->(p) UNWIND p.tree_numbers AS n RETURN n } END
  WHERE any(top IN above.tree_numbers WHERE number + '.' STARTS WITH top + CASE size(top) WHEN 1 THEN '' ELSE '.' END)) OR $any_edges
RETURN above.id AS concept, above.name AS name, steps
ORDER BY steps, concept
