CREATE INDEX wsd_mention_concepts IF NOT EXISTS FOR (m:WsdMention) ON (m.concept)
