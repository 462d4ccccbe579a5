// A table may name a parent that a loaded concept has already.
UNWIND $ids AS id
MATCH (c:WsdConcept {generation: $generation, id: id})-[edge:PAR]->(parent)
WITH c, parent, edge ORDER BY size(keys(edge)) DESC
WITH c, parent, tail(collect(edge)) AS repeats
FOREACH (edge IN repeats | DELETE edge)
