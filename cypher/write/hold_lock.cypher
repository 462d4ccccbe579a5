// Held for as long as its transaction stays open, and freed by the server if the client dies.
MATCH (l:WsdLock {key: 'wsd'})
SET l.held = true
