UNWIND range(0, size($sources) - 1) AS i
MATCH (source:WsdConcept {generation: $generation, id: $sources[i]})
UNWIND range($offsets[i], $offsets[i + 1] - 1) AS j
MATCH (target:WsdConcept {generation: $generation, id: $targets[j]})
CREATE (source)-[:$($type) {label: $labels[j]}]->(target)
RETURN count(*) AS created
