export const decisions = `
  CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    decided_at INTEGER NOT NULL,
    confirmed_at INTEGER NOT NULL,
    mode TEXT NOT NULL,
    mode_changed INTEGER NOT NULL,
    json TEXT NOT NULL
  ) STRICT;
  CREATE INDEX decisions_by_time ON decisions (decided_at);
`;
