UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
// The min() makes Neo4j visit each ancestor once instead of listing every path to it.
CALL (c) {
  MATCH up = (c)-[:PAR*0..]->(ancestor:WsdConcept)
  WITH ancestor, min(length(up)) AS steps
  RETURN collect(ancestor.id) AS ancestors, collect(steps) AS steps
}
CALL (c) {
  MATCH (c)-[r]->(target:WsdConcept)
  RETURN collect(type(r)) AS types, collect(target.id) AS targets,
         collect(reduce(text = '', key IN keys(r) | text + key + coalesce(toStringOrNull(r[key]), ''))) AS notes
}
RETURN properties(c) AS properties, [label IN labels(c) WHERE NOT label IN ['WsdConcept', 'Concept']] AS labels,
       ancestors, steps, types, targets, notes
