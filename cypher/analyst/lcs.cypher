// Two concepts' least common subsumer, by depth and by each information content.
// $first (concept): an id, such as D003139.
// $second (concept): an id, such as D007251.
MATCH (v:WsdVocabulary)
MATCH (a:WsdConcept {generation: v.generation, id: $first}), (b:WsdConcept {generation: v.generation, id: $second})
USING INDEX SEEK a:WsdConcept(generation, id)
USING INDEX SEEK b:WsdConcept(generation, id)
// Both concepts climb, and an ancestor reached twice is a common one.
CALL (a, b) {
  UNWIND [a, b] AS start
  CALL (start) {
    MATCH up = (start)-[:PAR*0..]->(ancestor:WsdConcept)
    RETURN ancestor, min(length(up)) AS steps
  }
  WITH ancestor, count(*) AS reached, sum(steps) + 1 AS length
  WHERE reached = 2
  RETURN ancestor, length
}
UNWIND ['max_depth', 'ic_sanchez', 'ic_seco', 'ic_corpus'] AS greatest
WITH greatest, ancestor WHERE ancestor[greatest] >= 0
WITH greatest, ancestor ORDER BY ancestor[greatest] DESC, ancestor.id
WITH greatest, head(collect(ancestor)) AS lcs
RETURN greatest, lcs.id AS concept, lcs.name AS name, lcs[greatest] AS value
ORDER BY greatest
