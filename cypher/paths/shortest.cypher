// The shortest way up to a common ancestor and down again. Ties go to the deepest turning point.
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
  RETURN ancestor AS turn ORDER BY steps, ancestor.max_depth DESC, ancestor.id LIMIT 1
}
MATCH rise = SHORTEST 1 (first)-[:PAR]->*(turn)
MATCH fall = SHORTEST 1 (second)-[:PAR]->*(turn)
RETURN i, [c IN nodes(rise) | c.id] AS rise, [c IN nodes(fall) | c.id] AS fall
