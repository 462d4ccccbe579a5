// Draw the senses of a word, and the routes to their evidence
// $senses are ids; $edges are [source id, type, target id].
MATCH (v:WsdVocabulary)
CALL (v) {
  UNWIND $edges AS step
  MATCH (a:WsdConcept {generation: v.generation, id: step[0]})
  MATCH (b:WsdConcept {generation: v.generation, id: step[2]})
  MATCH link = (a)-[edge]->(b) WHERE type(edge) = step[1]
  RETURN collect(link) AS routes
}
UNWIND $senses AS id
MATCH (sense:WsdConcept {generation: v.generation, id: id})
RETURN collect(sense) AS senses, routes
