CREATE INDEX wsd_concept_ids IF NOT EXISTS FOR (c:WsdConcept) ON (c.generation, c.id)
