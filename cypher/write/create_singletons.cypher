MERGE (:WsdLock {key: 'wsd'})
MERGE (v:WsdVocabulary {key: 'wsd'})
ON CREATE SET v.id = randomUUID(), v.format = $format
