// Runs on concepts whose parents are done. Sánchez is Eq. 9; both ICs are in bits.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
CALL (c) {
  MATCH (c)-[:PAR]->(parent:WsdConcept)
  RETURN max(parent[$prefix + 'max_depth']) AS parent_depth,
         max(parent[$prefix + 'ic_sanchez']) AS parent_sanchez,
         max(parent[$prefix + 'ic_seco']) AS parent_seco,
         min(CASE WHEN parent[$prefix + 'subsumer_count'] >= c[$prefix + 'subsumer_count']
                  THEN parent.id END) AS loops_through
}
WITH *, toFloat(c[$prefix + 'leaf_count']) / c[$prefix + 'subsumer_count'] AS spread,
     c[$prefix + 'descendant_count'] AS descendants, c.supplementary IS NOT NULL AS supplementary
SET c[$prefix + 'max_depth'] = coalesce(parent_depth, 0) + 1,
    c[$prefix + 'ic_sanchez'] = CASE WHEN supplementary THEN parent_sanchez + $supplement_bits
                                     ELSE log(($leaves + 1) / (spread + 1)) / log(2) END,
    c[$prefix + 'ic_seco'] = CASE WHEN supplementary THEN parent_seco + $supplement_bits
                                  ELSE log(($descendants + 1.0) / (descendants + 1)) / log(2) END
RETURN max(CASE WHEN NOT supplementary THEN c[$prefix + 'max_depth'] END) AS depth,
       head(collect(CASE WHEN loops_through IS NOT NULL THEN [c.id, loops_through] END)) AS cycle
