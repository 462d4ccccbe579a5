// Local server only: elsewhere the :Concept label may be someone else's too.
CREATE INDEX wsd_local_ids IF NOT EXISTS FOR (c:Concept) ON (c.id)
