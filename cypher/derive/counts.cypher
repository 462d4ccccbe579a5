// Supplementary records hang below the hierarchy without being counted in it.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
WHERE c.id = $root OR EXISTS { (c)-[:PAR]-(:WsdConcept) }
CALL (c) {
  MATCH up = (c)-[:PAR*0..]->(ancestor:WsdConcept)
  WITH ancestor, min(length(up)) AS steps
  RETURN count(*) AS subsumers, min(CASE WHEN ancestor.id = $root THEN steps END) AS steps_to_root
}
CALL (c) {
  MATCH (c)<-[:PAR*1..]-(below:WsdConcept)
  WITH DISTINCT below
  WHERE below.supplementary IS NULL
  RETURN count(*) AS descendants,
         count(CASE WHEN NOT EXISTS { (below)<-[:PAR]-(child:WsdConcept) WHERE child.supplementary IS NULL }
                    THEN 1 END) AS leaves
}
SET c[$prefix + 'subsumer_count'] = subsumers,
    c[$prefix + 'min_depth'] = steps_to_root + 1,
    c[$prefix + 'descendant_count'] = descendants,
    c[$prefix + 'leaf_count'] = leaves
RETURN c.id AS id, subsumers, leaves, descendants, steps_to_root IS NOT NULL AS rooted
