// A concept's depths, counts and information content.
// $concept (concept): an id, such as D003139.
MATCH (v:WsdVocabulary)
MATCH (c:WsdConcept {generation: v.generation, id: $concept})
USING INDEX SEEK c:WsdConcept(generation, id)
RETURN c.id AS concept, c.name AS name, c.min_depth AS min_depth, c.max_depth AS max_depth,
       c.subsumer_count AS subsumers, c.leaf_count AS leaves,
       c.ic_sanchez AS ic_sanchez, c.ic_seco AS ic_seco, c.ic_corpus AS ic_corpus
