export const access = `
  CREATE TABLE service_keys (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE
  ) STRICT;
`;
