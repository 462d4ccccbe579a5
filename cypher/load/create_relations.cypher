UNWIND range(0, size($sources) - 1) AS i
MATCH (source:WsdConcept {generation: $generation, id: $sources[i]})
MATCH (target:WsdConcept {generation: $generation, id: $targets[i]})
CREATE (source)-[:$($types[i]) {label: $labels[i]}]->(target)
RETURN count(*) AS created
