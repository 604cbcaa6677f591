claims:
  target: dev
  outputs:
    dev: {type: duckdb, path: warehouse.duckdb, threads: 4}
