// Runs on concepts whose parents are done. Eq. 8, in bits.
UNWIND range(0, size($ids) - 1) AS i
MATCH (c:WsdConcept {generation: $generation, id: $ids[i]})
SET c[$prefix + 'ic_corpus'] = CASE
  WHEN c.supplementary IS NULL THEN log($total / $frequencies[i]) / log(2)
  ELSE $supplement_bits + head(COLLECT {
    MATCH (c)-[:PAR]->(parent:WsdConcept) RETURN max(parent[$prefix + 'ic_corpus'])
  }) END
