// The shortest path between two concepts that goes up and then down.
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
WITH a, b, ancestor ORDER BY length, ancestor.max_depth DESC, ancestor.id LIMIT 1
MATCH rise = SHORTEST 1 (a)-[:PAR]->*(ancestor)
MATCH fall = SHORTEST 1 (b)-[:PAR]->*(ancestor)
WITH ancestor, nodes(rise) + tail(reverse(nodes(fall))) AS path
UNWIND range(1, size(path)) AS step
WITH ancestor, step, path[step - 1] AS c
RETURN step, c.id AS concept, c.name AS name, c = ancestor AS turning_point
