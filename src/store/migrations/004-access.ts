export const access = `
  CREATE TABLE service_keys (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    hash BLOB NOT NULL UNIQUE,
    role TEXT NOT NULL,
    inverter_ids TEXT,
    created_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE calls (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    caller_id TEXT NOT NULL,
    credential TEXT NOT NULL,
    origin TEXT NOT NULL,
    tool TEXT NOT NULL,
    arguments_hash BLOB NOT NULL,
    response_bytes INTEGER NOT NULL,
    duration_ms REAL NOT NULL,
    status TEXT NOT NULL,
    error_class TEXT
  ) STRICT;
  CREATE INDEX calls_by_caller ON calls (caller_id);

  CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    credential TEXT NOT NULL,
    origin TEXT NOT NULL,
    tool TEXT NOT NULL,
    subject TEXT NOT NULL,
    inverter_id TEXT,
    panel_only INTEGER NOT NULL,
    before_json TEXT NOT NULL,
    after_json TEXT NOT NULL
  ) STRICT;

  CREATE TABLE idempotency (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    key_hash BLOB NOT NULL UNIQUE,
    arguments_hash BLOB NOT NULL,
    result_json TEXT NOT NULL
  ) STRICT;
`;
