MATCH (c:WsdCollection {name: $name})
DETACH DELETE c
