// Eq. 7 with add-one smoothing: each distinct descendant counts once.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
CALL (c) {
  MATCH (c)<-[:PAR*0..]-(below:WsdConcept)
  WITH DISTINCT below
  WHERE below.supplementary IS NULL
  RETURN sum(coalesce(below[$prefix + 'count'], below.count, 0) + 1.0) AS frequency
}
RETURN c.id AS id, frequency
