// Makes staged values the real ones ($keep), or throws them away.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})
WHERE c[$prefix + $property] IS NOT NULL
SET c[$property] = CASE WHEN $keep THEN c[$prefix + $property] ELSE c[$property] END
SET c[$prefix + $property] = null
