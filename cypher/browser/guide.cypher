// Start here: a guide to this graph
//
// A concept is a node with an id, a name, terms, a definition, depths and IC values.
// A PAR edge leads from a concept to its parent.
//
// Click a node to read it, and double-click it to add its neighbours.
// A result's Table tab shows its other columns, such as which node is the LCS.
//
// Saved queries take parameters. Set them first, for example:
//   :param {concept: 'D003139', first: 'D003139', second: 'D001249', ic: 'sanchez'}
// `wsd lookup TERM` gives a concept's id.
//
// Browser can change the graph. After an edit, run `wsd refresh`.
//
// Run this to see what is loaded.
MATCH (v:WsdVocabulary)
RETURN v.name AS vocabulary, COUNT { (:WsdConcept {generation: v.generation}) } AS concepts, v.depth AS depth
