MATCH (v:WsdVocabulary)
RETURN properties(v) AS marker
