// A table that is propagated already, repaired so that no concept is likelier than its ancestors.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
CALL (c) {
  MATCH (c)<-[:PAR*0..]-(below:WsdConcept)
  WITH DISTINCT below
  WHERE below.supplementary IS NULL
  RETURN max(coalesce(below[$prefix + 'probability'], below.probability, 0.0)) AS likeliest
}
WITH c, likeliest, coalesce(c[$prefix + 'probability'], c.probability, 0.0) AS own
RETURN c.id AS id, CASE WHEN c.id = $root THEN 1.0 WHEN own > 0 THEN likeliest ELSE 0.0 / 0.0 END AS frequency
