CREATE FULLTEXT INDEX wsd_terms IF NOT EXISTS FOR (c:WsdConcept) ON EACH [c.terms, c.other_ids]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}}
