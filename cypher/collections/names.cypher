MATCH (c:WsdCollection)
RETURN c.name AS name, c.format AS format ORDER BY name
