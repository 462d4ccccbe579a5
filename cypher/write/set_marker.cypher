MATCH (v:WsdVocabulary {key: 'wsd'})
SET v += $values
