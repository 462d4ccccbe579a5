// The SET locks the marker, so the token cannot change before this transaction ends.
MATCH (v:WsdVocabulary {key: 'wsd'})
SET v.key = 'wsd'
RETURN v.token AS token
