// Draw the top of the hierarchy
MATCH (v:WsdVocabulary)
MATCH (root:WsdConcept {generation: v.generation, id: v.root})
OPTIONAL MATCH (root)<-[edge:PAR]-(branch:WsdConcept)
// Categories first: concepts with no place of their own also hang on the root.
RETURN root, edge, branch ORDER BY COUNT { (branch)<-[:PAR]-() } DESC, branch.id LIMIT 30
