export const slots = `
  CREATE TABLE slots (
    start_at INTEGER PRIMARY KEY,
    end_at INTEGER NOT NULL,
    import_price REAL,
    export_price REAL,
    solar_forecast_wh REAL
  ) STRICT;
`;
