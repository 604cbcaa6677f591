loads:
  - name: raw.ex_factory
    from: {files: landing/ex_factory}
    mode: upsert
    key: [week, distributor_id, product_id]
    event_time: week

  # EDI 852: what each distributor has in stock at the end of the week.
  - name: raw.edi_852
    from: {files: landing/edi_852}
    mode: upsert
    key: [week, distributor_id, product_id]
    event_time: week
    rules:
      - {name: stock_not_negative, check: packs_on_hand >= 0}

  # EDI 867: what each distributor has delivered to each account.
  - name: raw.edi_867
    from: {files: landing/edi_867}
    mode: upsert
    key: [week, distributor_id, account_id, product_id]
    event_time: week
    rules:
      - name: known_account
        column: account_id
        references: {to: "source('raw', 'account_targets')"}
        else: quarantine

  - name: raw.competitor_sales
    from: {files: landing/competitor_sales}
    mode: upsert
    key: [week, account_id, product_id]
    event_time: week

  # A later estimate takes the place of the one before it, and the budget stays.
  - name: raw.plans
    from: {files: landing/plans}
    mode: upsert
    key: [scenario, week, territory_id, product_id]
    order_by: issued_on
