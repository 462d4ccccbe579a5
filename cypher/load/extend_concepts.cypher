// A loaded concept keeps its name and its definition, and gains terms.
UNWIND $rows AS row
MATCH (c:WsdConcept {generation: $generation, id: row.id})
SET c.terms = coalesce(c.terms, []) + [term IN row.terms WHERE NOT term IN coalesce(c.terms, [])],
    c.definition = coalesce(c.definition, row.definition)
