loads:
  - name: raw.accounts
    from: {files: landing/accounts}
    mode: upsert
    key: [account_id]
    event_time: created_on

  - name: raw.users
    from: {files: landing/users}
    mode: upsert
    key: [user_id]
    event_time: signed_up_on
    pii:
      user_id: {subject: user}
      # A token joins a user to the lead with the same address, and shows nothing.
      email: {subject: contact, mask: tokenize}
      phone: partial
    rules:
      - name: known_account
        column: account_id
        references: {to: "source('raw', 'accounts')"}
        else: quarantine

  - name: raw.events
    from: {files: landing/events/*.jsonl.gz}
    event_time: occurred_at
    partition_by: [month(occurred_at)]
    pii:
      user_id: {subject: user}
    rules:
      - name: known_user
        column: user_id
        references: {to: "source('raw', 'users')"}
        else: quarantine
      - name: known_feature
        check: feature_id is null or feature_id in (select feature_id from ref('features'))
        else: quarantine

  # Billing sends a row whenever a subscription's price changes, with 0 when it ends.
  - name: raw.subscriptions
    from: {files: landing/subscriptions}
    columns: {mrr: "decimal(12,2)"}
    mode: upsert
    key: [subscription_id]
    order_by: changed_on
    scd: 2
    rules:
      - {name: mrr_not_negative, check: mrr >= 0}
      - name: known_account
        column: account_id
        references: {to: "source('raw', 'accounts')"}
        else: quarantine

  - name: raw.renewals
    from: {files: landing/renewals}
    mode: upsert
    key: [subscription_id, due_on]
    rules:
      - name: known_subscription
        column: subscription_id
        references: {to: "source('raw', 'subscriptions')"}
        else: quarantine

  - name: raw.leads
    from: {files: landing/leads}
    mode: upsert
    key: [lead_id]
    event_time: created_on
    pii:
      email: {subject: contact, mask: tokenize}
      phone: redact
    rules:
      - name: known_campaign
        column: campaign_id
        references: {to: "ref('campaigns')"}
        else: quarantine
