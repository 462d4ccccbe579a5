// The substances with a pharmacological action, or with a narrower one.
// $concept (concept): an action's id, such as D000700 for Analgesics.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
MATCH (c)<-[:PAR*0..]-(action:WsdConcept)
WITH DISTINCT c, action
// In MeSH, "under" goes by tree number, as in PubMed. A supplementary record has its headings' numbers.
WHERE size(coalesce(c.tree_numbers, [])) = 0 OR any(
  number IN CASE WHEN size(action.tree_numbers) > 0 THEN action.tree_numbers
                 ELSE COLLECT { MATCH (action)-[:PAR]->(p) UNWIND p.tree_numbers AS n RETURN n } END
  WHERE any(top IN c.tree_numbers WHERE number + '.' STARTS WITH top + CASE size(top) WHEN 1 THEN '' ELSE '.' END))
MATCH (action)<-[:HAS_ACTION]-(drug:WsdConcept)
WITH drug, action ORDER BY action.name
RETURN drug.id AS concept, drug.name AS name, collect(action.name) AS actions
ORDER BY name
