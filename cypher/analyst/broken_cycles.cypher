// The PAR edges that the load took out of the hierarchy to break cycles.
MATCH (v:WsdVocabulary)
MATCH (child:WsdConcept)-[:BROKEN_PAR]->(parent:WsdConcept)
WHERE child.generation = v.generation
RETURN child.id AS child, child.name AS child_name, parent.id AS parent, parent.name AS parent_name
ORDER BY child, parent
