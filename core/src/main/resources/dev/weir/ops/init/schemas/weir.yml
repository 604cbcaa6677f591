title: Weir's settings
description: A project's lake, engines, jobs and alerts.
<<: *closed
properties:
  <<: &sections
    lake: {$ref: "#/definitions/lake"}
    defer: {$ref: "#/definitions/defer"}
    engine: {<<: *engine, default: duckdb, description: The engine of all that names none.}
    spark: {$ref: "#/definitions/spark"}
    jobs: {<<: *list, description: "What weir serve runs, and when. A target's entry changes the job of its name.", items: {$ref: "#/definitions/job"}}
    channels: {<<: *mapping, description: "By name, where alerts go. A target may set one to null.", additionalProperties: {$ref: "#/definitions/channel"}}
    alerts: {<<: *list, description: Models whose new rows are sent to the people whom they concern., items: {$ref: "#/definitions/alert"}}
    mail: {$ref: "#/definitions/mail"}
    serve: {$ref: "#/definitions/serve"}
    pii: {$ref: "#/definitions/pii"}
    cost: {$ref: "#/definitions/cost"}
    openlineage: {$ref: "#/definitions/openlineage"}
  targets:
    <<: *mapping
    description: "By name, what --target overrides."
    additionalProperties: {<<: *closed, properties: *sections}

definitions:
  secret: *secret_schema

  lake:
    <<: *closed
    description: Where the tables and their catalog are.
    properties: &lake_keys
      catalog: {<<: *text, default: "jdbc:sqlite:lake/catalog.db", description: "A jdbc:sqlite: or jdbc:postgresql: URL, or an Iceberg REST catalog's."}
      warehouse: {<<: *text, default: lake/warehouse, description: "The folder of the tables' files: on this machine, at s3:// or at abfss://."}
      state: {<<: *text, default: "jdbc:sqlite:lake/state.db", description: "With a REST catalog: the SQLite or PostgreSQL database of Weir's own state."}
      user: {<<: *text, description: PostgreSQL's user.}
      password: {<<: *text, description: "PostgreSQL's password, such as \"{{ env_var('DBT_ENV_SECRET_LAKE') }}\"."}
      rest: {$ref: "#/definitions/rest"}
      compression:
        description: The codec of new Parquet files.
        anyOf: [{enum: [snappy, zstd]}, *template]
        default: snappy
      keep: {<<: *age, default: 30d, description: How long past states stay.}
      samples: {<<: *flag, description: "Whether --sample may build here. By default it may, unless the lake is shared."}
      storage: {$ref: "#/definitions/storage"}
      cache:
        <<: *closed
        description: The local copies of an object store's files.
        properties:
          path: {<<: *text, description: "Where they are. The default is $XDG_CACHE_HOME/weir, else ~/.cache/weir."}
          size: {<<: *text, default: 10GB, description: "The most that they take, such as 500MB or 20GiB."}

  defer:
    <<: *closed
    description: The target whose lake --defer reads, and this target's own way into it.
    properties:
      <<: *lake_keys
      target: {<<: *text, description: The target to defer to.}

  rest:
    <<: *closed
    description: The settings of a REST catalog.
    properties:
      token: {<<: *text, description: A bearer token.}
      credential: {<<: *text, description: "OAuth2 client credentials, as ID:SECRET."}
      oauth2_server_uri: {<<: *text, description: Where the credential is exchanged for tokens.}
      scope: {<<: *text, description: The OAuth2 scope.}
      warehouse: {<<: *text, description: What the server calls the catalog.}
      prefix: {<<: *text, description: "The prefix of the server's paths, if it does not give one."}
      headers: &plain_values {type: [object, string, "null"], pattern: '\{[{%]', additionalProperties: *value, description: Sent with every request.}
      properties: {<<: *plain_values, description: Any other property of Iceberg's Java REST client.}
      namespaces: {<<: *texts, description: Where to look for other engines' tables. The default is every top-level namespace.}
      atomic: {<<: *flag, default: true, description: "With false, tables are committed one by one."}
      views: {<<: *flag, default: true, description: "With false, views are kept in Weir's state only."}
      renames: {<<: *flag, default: true, description: "With false, a run that would rename a table there is refused."}
      signing_name: {<<: *text, description: "Signs requests with AWS SigV4, for a service such as glue."}
      signing_region: {<<: *text, description: "The region that they are signed for. The default is that of storage, else the SDK's."}

  storage:
    <<: *closed
    description: The way into the warehouse's object store. The default is the SDK's usual credentials.
    properties:
      <<: *store_login
      retries: {<<: *whole, maximum: 100, default: 8, description: How often a request is sent again.}

  spark:
    <<: *closed
    description: The cluster of --engine spark.
    properties:
      remote: {<<: *text, description: "A Spark Connect URL, such as sc://host:15002."}
      settings: {<<: *spark_settings, description: Spark's settings for every session.}
      reconnect_seconds: {<<: *whole, maximum: 86400, default: 60, description: About how long a broken connection is tried again.}

  job:
    type: object
    additionalProperties: false
    required: [name]
    properties:
      name: {<<: *text, description: What the job's state is kept under. A renamed job starts afresh.}
      description: {<<: *text, description: What the job is for.}
      enabled: {<<: *flag, default: true, description: With false the job does not exist.}
      select: {<<: *texts, description: "The nodes to build, as for --select. A load is source:NAME.TABLE. The default is everything."}
      exclude: {<<: *texts, description: The nodes to leave out.}
      selector: {<<: *text, description: "A selector of selectors.yml, in place of select and exclude."}
      when: {$ref: "#/definitions/when"}
      vars: {<<: *mapping, description: Values for var() in the job's runs.}
      publish:
        description: "all publishes everything or nothing, and passed each node that passed with its ancestors."
        anyOf: [{enum: [all, passed]}, *template]
        default: all
      full_refresh: {<<: *flag, default: false, description: Rebuilds models and seeds.}
      threads: {<<: *whole, minimum: 1, maximum: 1000, description: How many nodes may run at once.}
      engine: {<<: *engine, description: The engine of the nodes that name none.}
      retries: {<<: *whole, maximum: 100, default: 0, description: How often an error is tried again. A hold is not.}
      retry_delay: {<<: *age, default: 30s, description: How much later it is tried again.}
      timeout: {<<: *age, description: "Stops an attempt, which counts as an error."}
      sla: {<<: *age, description: How soon after it is due a firing should be published.}
      exports: {<<: *list, description: What is written out after publishing., items: {$ref: "#/definitions/export"}}

  when:
    <<: *closed
    description: The job's trigger. Without one it runs on demand.
    dependencies: {start: [window], delay: [window], concurrency: [window]}
    properties:
      cron: {<<: *text, description: "A crontab's five fields, or @hourly, @daily, @weekly, @monthly or @yearly."}
      window: {<<: *age, description: "Runs once for each span of this length, when that has ended."}
      zone: {<<: *text, default: UTC, description: "The zone of the job's times and dates, such as Europe/Berlin."}
      start: {<<: *text, description: The date or time at which the first window begins.}
      delay: {<<: *age, description: How long after its end a window is due.}
      catch_up: {<<: *flag, default: true, description: "With false, times and windows that were missed are not run."}
      concurrency: {<<: *whole, minimum: 1, maximum: 16, default: 1, description: How many windows may be under way.}
      arrival:
        description: "With true, runs when a selected load has a delivery. A list watches only those loads."
        type: [boolean, string, array, "null"]
        items: {type: string}
      after:
        description: "Runs when one of these jobs has published, or one of these tables has changed."
        anyOf:
          - &upstream
            type: [string, number, object, "null"]
            additionalProperties: false
            properties:
              job: {<<: *text, description: A job's name.}
              table: {<<: *text, description: The name of a table or a view.}
          - {type: array, items: *upstream}
      condition: {<<: *text, description: A query. The job runs when its first value is true or not 0.}
      every: {<<: *age, description: How often sources and the condition are asked.}

  export:
    type: object
    additionalProperties: false
    required: [from, to]
    properties:
      from: {<<: *text, description: A table or a query.}
      to: {<<: *text, description: "A file, or a database's jdbc: URL."}
      format:
        description: The default is by the file's name.
        anyOf: [{enum: [csv, parquet, excel, duckdb, json, arrow]}, *template]
      table: {<<: *text, description: "The table in a database or a DuckDB file, as NAME or SCHEMA.NAME."}
      if_exists:
        description: What becomes of that table's earlier rows.
        anyOf: [{enum: [fail, replace, append]}, *template]
      connect: {<<: *closed, description: The way into the database., properties: *database_login}

  channel:
    <<: *closed
    anyOf: [{required: [webhook]}, {required: [slack]}, {required: [email]}, {required: [heartbeat]}]
    properties:
      webhook: {<<: *secret, description: A URL that gets each alert as JSON. It may be a secret.}
      slack: {<<: *secret, description: The URL of a Slack incoming webhook. It may be a secret.}
      email: {<<: *texts, description: Mail addresses. The server is named under 'mail'.}
      heartbeat: {<<: *secret, description: A URL that is called for as long as weir serve works.}
      events:
        description: What the channel hears of. The default is all.
        anyOf:
          - &events {enum: [held, failed, schema_change, stale, missed_sla, recovered]}
          - {<<: *list, items: *events}
      repeat:
        <<: &pace {anyOf: [*age, {const: "off"}, {const: false}]}
        description: "How often lasting trouble is told again, or off."
        default: 4h
      every: {<<: *pace, default: 1min, description: How often a heartbeat is sent.}

  alert:
    type: object
    additionalProperties: false
    required: [name, model, key, recipient]
    properties:
      name: {<<: *text, description: What the sent keys are remembered under.}
      model: {<<: *text, description: "A model, seed, snapshot or source."}
      key: {<<: *texts, description: The columns that tell one row from another. A key is sent once.}
      recipient: {<<: *text, description: The column with the mail address.}
      columns: {<<: *texts, description: The columns to show. The default is all but the recipient.}
      subject: {<<: *text, description: The mail's subject. The default is the alert's name.}
      text: {<<: *text, description: Words above the rows.}
      channel: {<<: *text, description: A webhook or slack channel in place of mail.}

  mail:
    <<: *closed
    description: The SMTP server that mail is handed to.
    properties:
      host: {<<: *text, description: The server's name.}
      from: {<<: *text, description: The sender's address.}
      tls:
        description: "The default is starttls, implicit on port 465, and off for localhost."
        anyOf: [{enum: [starttls, implicit, "off"]}, {const: false}, *template]
      port: {<<: *whole, minimum: 1, maximum: 65535, description: "The default is 587, or 465 with implicit, or 25 with off."}
      user: {<<: *text, description: The login's name.}
      password: {<<: *secret, description: "The password, such as {env: NAME}."}

  serve:
    <<: *closed
    description: The settings of weir serve.
    properties:
      host: {<<: *text, default: 127.0.0.1, description: Where to listen.}
      port: {<<: *whole, maximum: 65535, default: 8420, description: "The port, or 0 for any that is free."}
      url: {<<: *text, description: "Where people reach the server, as behind a proxy. Alerts link to it."}
      tls:
        <<: *closed
        description: Serves HTTPS.
        properties:
          cert: {<<: *text, description: The PEM file of the certificate with its chain.}
          key: {<<: *text, description: The PEM file of its unencrypted key.}
      sign_in:
        <<: *closed
        description: "An OpenID Connect provider, and who is what."
        required: [issuer, client_id]
        properties:
          issuer: {<<: *text, description: Exactly what the provider calls itself.}
          client_id: {<<: *text, description: The name under which the provider knows this server.}
          client_secret: {<<: *secret, description: Left out for a public client.}
          scopes: {<<: *texts, description: "Any that the provider wants besides openid, profile and email."}
          operators:
            <<: &audience
              anyOf:
                - {const: everyone}
                - {<<: *mapping, additionalProperties: {<<: *texts, type: [string, number, boolean, array]}}
                - *template
            description: "Who may act: everyone, or claims with their values, such as {roles: [weir-operator]}."
          viewers: {<<: *audience, description: "Who may look: everyone, or claims with their values."}
      sql:
        <<: *closed
        description: What one query from the web may take.
        properties:
          timeout: {<<: *age, default: 30s, description: When a query is stopped.}
          memory: {<<: *text, default: 1GB, description: "Above this a query spills, such as 500MB or 2GB."}
          rows: {<<: *whole, minimum: 1, default: 10000, description: The most rows in an answer.}
          download_rows: {<<: *whole, minimum: 1, default: 1000000, description: The most rows in a download.}
          at_once: {<<: *whole, minimum: 1, default: 4, description: How many queries run side by side.}

  pii:
    <<: *closed
    description: Personal data.
    properties:
      key: {<<: *secret, description: "The key that tokens depend on. The default is WEIR_PII_KEY, else .weir/pii.key."}

  cost:
    <<: *closed
    description: The rates of the console's cost estimates.
    properties:
      currency: {<<: *text, default: USD, description: Only a label.}
      per_hour: &price {<<: *text, minimum: 0, default: 0, description: The price of an hour of a step's time.}
      per_gb_read: {<<: *price, description: The price of reading a gigabyte.}
      per_gb_written: {<<: *price, description: The price of writing a gigabyte.}
      per_gb_month: {<<: *price, description: The price of keeping a gigabyte for 30 days.}

  openlineage:
    <<: *closed
    description: Where OpenLineage events go. What is not set comes from the OPENLINEAGE_ variables.
    properties:
      url: {<<: *text, description: The server that events are posted to.}
      endpoint: {<<: *text, default: api/v1/lineage, description: The path there.}
      api_key: {<<: *secret, description: A bearer token.}
      file: {<<: *text, description: A file that gets a line for each event.}
      namespace: {<<: *text, default: weir, description: The namespace of the jobs.}
      dataset_namespace: {<<: *text, description: "That of the tables. The default is weir://PROJECT/TARGET."}
