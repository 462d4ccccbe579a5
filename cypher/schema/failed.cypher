SHOW INDEXES YIELD name, state
WHERE name = $name AND state = 'FAILED'
