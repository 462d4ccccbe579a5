// Neo4j's shortestPath() may go down and then up, which the measures do not allow.
// So both concepts climb, and an ancestor reached twice is a common one.
// $by names the property that picks the LCS; $staged_* stand in while a commit is being settled.
UNWIND range(0, size($firsts) - 1) AS i
MATCH (first:WsdConcept {generation: $generation, id: $firsts[i]})
MATCH (second:WsdConcept {generation: $generation, id: $seconds[i]})
CALL (first, second) {
  UNWIND [first, second] AS start
  CALL (start) {
    MATCH up = (start)-[:PAR*0..]->(ancestor)
    RETURN ancestor, min(length(up)) AS steps
  }
  WITH ancestor, count(*) AS reached, sum(steps) AS steps
  WHERE reached = 2 AND ancestor:WsdConcept
  WITH ancestor, steps, coalesce(ancestor[$staged_by], ancestor[$by]) AS value
  WITH ancestor, steps, value ORDER BY CASE WHEN value >= 0 THEN -value ELSE 1 END, ancestor.id
  RETURN min(steps) + 1 AS length, head(collect(ancestor.id)) AS lcs, head(collect(coalesce(value, 0.0 / 0.0))) AS value
}
RETURN collect([i, length, lcs, value, coalesce(first[$staged_by], first[$by]),
                coalesce(second[$staged_by], second[$by])]) AS rows
