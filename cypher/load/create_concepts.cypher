UNWIND $rows AS row
CREATE (c:WsdConcept)
SET c = row
