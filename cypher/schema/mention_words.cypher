CREATE INDEX wsd_mention_words IF NOT EXISTS FOR (m:WsdMention) ON (m.word)
