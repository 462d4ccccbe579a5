// How information content grows with depth in a branch.
// $concept (concept): an id, such as D003139.
// $ic (text) = "sanchez": sanchez, seco or corpus.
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
WITH below.max_depth AS depth, below['ic_' + $ic] AS ic
RETURN depth, count(*) AS concepts, min(ic) AS least, avg(ic) AS mean, max(ic) AS most
ORDER BY depth
