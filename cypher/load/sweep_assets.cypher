MATCH (a:WsdAsset)
WHERE NOT a.key IN $keep
WITH a LIMIT 8
DETACH DELETE a
RETURN count(*) AS found
