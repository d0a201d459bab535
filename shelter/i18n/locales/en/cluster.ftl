refusal-database-away = The server cannot reach its database just now. The game is safe. In a moment, see whether that went through, and if not, try again.
problem-database-away = The server cannot reach its database just now. Every game is safe.
proxy-no-node = The server is not answering. This page keeps trying by itself.
refusal-table-moved = The table is moving to another server. The game is saved, and will be back in a few seconds.
stalled-database-away = The database is away
step-stalled-database-away = The server cannot reach its database. Once it is back, play goes on with the time that was left.
