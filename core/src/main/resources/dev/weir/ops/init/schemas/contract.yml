title: A Weir data contract
description: What a model promises to those who read it. A file of the Open Data Contract Standard is not checked here.
type: object
if: {anyOf: [{required: [apiVersion]}, {required: [kind]}]}
else:
  additionalProperties: false
  required: [contract]
  properties:
    contract: {$ref: "#/definitions/contract"}
    apiVersion: {description: Marks a file of the Open Data Contract Standard.}
    kind: {description: Marks a file of the Open Data Contract Standard.}

definitions:
  contract:
    description: The columns and rows that a model promises. A run that breaks the promise is held.
    type: object
    additionalProperties: false
    required: [name]
    properties:
      name: {<<: *value, description: "The contract's name. Without 'model', it finds the model."}
      version: {<<: *text, description: "Such as 1.0. A change that breaks readers needs a new major version."}
      model: {<<: *text, description: "The model that it is about, such as orders or orders.v2."}
      domain: {<<: *text, description: "Helps to find the model, as billing finds slv_billing__payments."}
      status: {enum: [active, retired], default: active, description: "To end a contract, publish it once as retired with a new major version."}
      owner: {description: Who answers for it. It only describes.}
      contact: {description: How to reach the owner. It only describes.}
      description: {<<: *text, description: What the table is.}
      tags: {<<: *texts, description: Labels. They only describe.}
      sla:
        <<: *closed
        description: Service levels. Weir checks freshness, and names the others in a note.
        properties:
          freshness: &contract_age
            description: The greatest age of the newest _loaded_at.
            type: string
            pattern: '^(\d{1,9}(\.\d+)? *(ms|milliseconds?|s|sec|seconds?|m|min|minutes?|h|hr|hours?|d|days?|w|weeks?|mo|months?|y|yr|years?)|P[0-9.YMWDTHS]+)$'
            patternErrorMessage: Write an age, such as 30m, 12h or 2 days.
          availability: {description: Not checked.}
          update_frequency: {description: Not checked.}
          retention: {description: Not checked.}
      schema: {<<: *list, description: The columns. The model may have more., items: {$ref: "#/definitions/column"}}
      tests: {<<: *list, description: Promises about the whole table., items: {$ref: "#/definitions/test"}}

  column:
    type: object
    additionalProperties: false
    required: [name]
    dependencies: {end_date: [deprecated]}
    properties:
      name: {<<: *text, description: The column's name.}
      type:
        <<: *text
        description: A family of types, or a DuckDB type that must match exactly.
        examples: [string, integer, decimal, float, number, boolean, date, timestamp, time, array, object]
      required: &contract_flag
        description: No row has a null here.
        type: [boolean, string]
        pattern: '^(true|false|True|False|yes|no|on|off)$'
        patternErrorMessage: Write true or false.
        default: false
      unique: {<<: *contract_flag, description: "No two rows have the same value, nulls aside."}
      primary_key: {<<: *contract_flag, description: "Each such column is required, and together they are unique."}
      constraints: {<<: *list, description: What each value that is not null must meet., items: {$ref: "#/definitions/constraint"}}
      deprecated: {<<: *contract_flag, description: The column may go after its end_date.}
      end_date:
        description: The last day of a deprecated column.
        type: string
        pattern: '^\d{4}-\d\d-\d\d$'
        patternErrorMessage: Write a date, such as 2030-06-30.
      description: {<<: *text, description: What the column means.}
      tags: {<<: *texts, description: Labels. They only describe.}
      pii: {description: Whether it is personal. It only describes.}
      classification: {description: "Such as public or confidential. It only describes."}

  constraint:
    type: object
    additionalProperties: false
    required: [type]
    properties:
      type: {enum: [range, enum, pattern, not_future], description: The kind of constraint.}
      min: {<<: *text, description: "For range: the least number, date or time."}
      max: {<<: *text, description: "For range: the greatest number, date or time."}
      values: {type: array, minItems: 1, description: "For enum: the values that are allowed."}
      pattern: {<<: *text, description: "For pattern: an RE2 expression. Anchor it with ^ and $."}
      regex: {<<: *text, description: Another name for 'pattern'.}
      value: {<<: *text, description: Another name for 'pattern'.}

  test:
    <<: *closed
    properties:
      unique: {<<: *texts, description: No two rows have the same values in all of these columns.}
      not_null: {<<: *texts, description: None of these columns has a null.}
      row_count_min: {<<: *text, description: The least number of rows.}
      row_count_max: {<<: *text, description: The greatest number of rows.}
      freshness:
        description: How old the newest value of a column may be.
        type: object
        additionalProperties: false
        anyOf: [{required: [error_after]}, {required: [warn_after]}]
        properties:
          column: {<<: *text, default: _loaded_at, description: A column of dates or times.}
          warn_after: {<<: *contract_age, description: The age that gives a warning.}
          error_after: {<<: *contract_age, description: The age that holds the run.}
