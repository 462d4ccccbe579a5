// A changed text, or a run over all words, replaces all of a document's mentions. Any other run replaces its own spans.
UNWIND $pieces AS piece
CALL (piece) {
  MERGE (d:WsdDocument {collection: $name, id: piece.id})
  WITH d, coalesce(d.digest <> piece.digest, false) AS changed, [new IN piece.mentions | [new.start, new.end]] AS spans
  SET d.digest = piece.digest, d.text = coalesce(piece.text, CASE WHEN NOT changed THEN d.text END)
  WITH d, changed, spans
  CALL (d, changed, spans, piece) {
    MATCH (d)-[:HAS_MENTION]->(old:WsdMention)
    WHERE changed OR piece.clear OR [old.start, old.end] IN spans
    DETACH DELETE old
  }
  UNWIND piece.mentions AS mention
  CREATE (d)-[:HAS_MENTION]->(m:WsdMention)
  SET m = mention, m.word = toLower(mention.text)
}
