MATCH (a:WsdAsset {key: $key})
WITH a ORDER BY a.part
RETURN a.bytes AS bytes
