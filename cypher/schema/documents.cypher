CREATE INDEX wsd_documents IF NOT EXISTS FOR (d:WsdDocument) ON (d.collection, d.id)
