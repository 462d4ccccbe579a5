MERGE (c:WsdCollection {name: $name})
ON CREATE SET c.format = $format
