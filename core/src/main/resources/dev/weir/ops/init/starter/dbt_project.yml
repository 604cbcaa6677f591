name: PROJECT_NAME

models:
  PROJECT_NAME:
    +materialized: table
