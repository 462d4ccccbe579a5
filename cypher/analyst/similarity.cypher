// Two concepts' similarity by every taxonomic measure, from the stored depths and IC.
// $first (concept): an id, such as D003139.
// $second (concept): an id, such as D007251.
// $ic (text) = "sanchez": sanchez, seco or corpus.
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
WITH *, 'ic_' + $ic AS ic
WITH v, a, b, ic, min(length) AS length, max(ancestor.max_depth) AS depth,
     max(CASE WHEN ancestor[ic] >= 0 THEN ancestor[ic] END) AS shared
WITH *, a[ic] + b[ic] - 2 * shared AS distance
RETURN 1.0 / length AS path,
       log(2.0 * v.depth / length) AS lch,
       2.0 * depth / (a.max_depth + b.max_depth) AS wup,
       log(2) / log(2 + (length - 1) * CASE WHEN depth < v.depth THEN v.depth - depth ELSE 0 END) AS nam,
       shared AS res,
       CASE WHEN a = b AND shared = 0 THEN 1.0 ELSE 2 * shared / (a[ic] + b[ic]) END AS lin,
       1 / CASE WHEN distance < 0.1 THEN 0.1 ELSE distance END AS jcn,
       1 / (1 + distance) AS garla
