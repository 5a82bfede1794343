export const slots = `
  CREATE TABLE slots (
    start_at INTEGER PRIMARY KEY,
    import_price REAL,
    export_price REAL,
    solar_forecast_wh REAL,
    load_wh REAL,
    solar_wh REAL,
    battery_wh REAL,
    start_soc_percent REAL,
    controlled INTEGER NOT NULL,
    plain_soc_percent REAL,
    advised_soc_percent REAL
  ) STRICT;
  CREATE TABLE savings_days (
    day INTEGER PRIMARY KEY,
    json TEXT NOT NULL
  ) STRICT;
`;
