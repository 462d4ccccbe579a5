// Draw the shortest path between two concepts, and their LCS
// $first and $second are ids; $ic is sanchez, seco or corpus. Ties fall as in `wsd path`.
MATCH (v:WsdVocabulary)
MATCH (first:WsdConcept {generation: v.generation, id: $first})
MATCH (second:WsdConcept {generation: v.generation, id: $second})
CALL (first, second) {
  UNWIND [first, second] AS start
  CALL (start) {
    MATCH up = (start)-[:PAR*0..]->(a)
    RETURN a, min(length(up)) AS steps
  }
  WITH a, count(*) AS reached, sum(steps) AS steps
  WHERE reached = 2 AND a:WsdConcept
  UNWIND [['turning point', steps, -a.max_depth], ['LCS by depth', -a.max_depth, 0],
          ['LCS by IC', -a['ic_' + $ic], 0]] AS rank
  WITH a, rank ORDER BY rank[1], rank[2], a.id
  RETURN rank[0] AS role, head(collect(a)) AS top
}
MATCH rise = SHORTEST 1 (first)-[:PAR]->*(top)
MATCH fall = SHORTEST 1 (second)-[:PAR]->*(top)
RETURN role, top.name AS name, rise, fall ORDER BY role DESC
